"""Whether work that can wait should."""

import psutil


def on_battery() -> bool:
    """False where the system has no battery, or cannot tell."""
    try:
        battery = psutil.sensors_battery()
    except (AttributeError, OSError, NotImplementedError, ValueError):
        return False
    return battery is not None and battery.power_plugged is False
