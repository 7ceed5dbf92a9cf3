"""Is now a good time?"""
