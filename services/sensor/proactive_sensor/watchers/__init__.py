"""What was in front and when, by ActivityWatch's watchers and our extension, laid together.

Any subset works. Without the away watcher, the lock screen or five minutes with no event is away.
Without a browser's or an editor's watcher, pages, searches and files are read from window titles.
"""
