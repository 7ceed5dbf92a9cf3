"""Fitting the need and accept classifiers, and exporting them as ONNX."""
