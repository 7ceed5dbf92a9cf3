"""Simulated people, who work, answer offers and are changed by them."""
