"""What is the person doing?"""
