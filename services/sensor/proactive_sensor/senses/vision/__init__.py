"""Sight: the frames in which the scene changes, described by a vision model.

Of a picture, the first frame is read; HEIC is not. Of a video, one frame a second is compared with
the last one kept. The local model names a scene's main objects and reads large text, but it cannot
read a screen and may invent details.
"""

SUFFIXES = (
    *(".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff"),
    *(".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi", ".mpg"),
)
