"""Sight: the frames in which the scene changes, described by a vision model."""
