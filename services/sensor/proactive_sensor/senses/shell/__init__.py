"""Commands, as the hooks in this folder report them."""
