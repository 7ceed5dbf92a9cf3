"""The engine that needs no language model: working days drawn from a seed."""
