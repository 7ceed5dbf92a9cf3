"""The built-in tools. They register through entry points, as plugins do."""
