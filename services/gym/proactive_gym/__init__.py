"""How good is it, and how does it improve?"""
