"""What the services stand on: bus, settings, logs, metrics, model client and text encoder."""
