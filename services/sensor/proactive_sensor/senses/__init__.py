"""The senses beyond the desktop. Each makes activities, and gives them to the one outlet."""
