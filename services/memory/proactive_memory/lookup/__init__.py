"""Answering words that were not addressed to memory: a web search, or an error.

A softmax weighs the paragraphs of the best passages, by the words that their page's title and
address do not already say. The excerpt takes sentences from up to three of them, and a logistic
regression gives its strength. Rewording a search as a question, and matching single words by
meaning, gained next to nothing.
"""
