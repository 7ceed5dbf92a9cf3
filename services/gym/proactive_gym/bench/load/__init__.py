"""The running product under load: `bench speed` and `bench scale`."""
