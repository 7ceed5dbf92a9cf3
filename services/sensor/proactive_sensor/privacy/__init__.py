"""The rules that every activity passes before it is published, whichever sense it came from."""

from proactive_sensor.privacy.rules import Privacy

__all__ = ["Privacy"]
