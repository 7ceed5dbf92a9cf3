"""Would they want it?"""
