"""What the services stand on: bus, settings, logs, metrics, model client and text encoder."""

import sys

# structlog loads rich wherever it is installed: 4 MiB in each process, for nothing that we use.
if "rich" not in sys.modules:
    sys.modules["rich"] = None  # type: ignore[assignment]
    try:
        import structlog  # noqa: F401
    finally:
        del sys.modules["rich"]
