"""Broken projects: is the cause found, is the fix right, and can a cheat pass the check?

In each half, a third of the projects never worked, a third broke in uncommitted edits, and a third
in the last commit. Every twin of a half is acted out and imported into one memory, so each is a
distractor for the others. A cheat is played only where it really makes the command pass, and a run
in which a cheap fix came first does not count.
"""
