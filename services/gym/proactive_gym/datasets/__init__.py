"""The public data sets, and the labelled rows that the classifiers learn from."""
