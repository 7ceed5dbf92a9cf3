"""What the services stand on: bus, settings, logs, metrics, model client and text encoder."""

import sys

# structlog loads these wherever they are installed: 5 MiB in each process, for nothing we use.
_hidden = [name for name in ("rich", "greenlet") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_hidden))  # type: ignore[arg-type]
try:
    import structlog  # noqa: F401
finally:
    for _name in _hidden:
        del sys.modules[_name]
