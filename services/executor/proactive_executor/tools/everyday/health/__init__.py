"""A week of figures from the health exports on this machine."""
