"""Benchmarks. Each gives a `Report`, which the command prints and can draw."""
