"""Is this a moment to think, and what could we offer?"""
