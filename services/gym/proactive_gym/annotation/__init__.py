"""A page on which people label offers, and the reward rows that come of it."""
