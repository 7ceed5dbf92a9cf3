"""A process's life: being started, found, kept small and stopped."""
