"""The sensor: what is the person doing?"""
