"""Benchmarks. Each gives a `Report`, which the command prints and can draw.

docs/evaluation.md has their figures, and how clean each test is.
"""
