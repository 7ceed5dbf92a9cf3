"""Turning what was read into an answer: by quoting it, or with a language model."""
