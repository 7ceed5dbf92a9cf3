"""The bus: the connection to NATS, each person's stream and bucket, and our own nats-server."""

from proactive_runtime.bus.access import BusUnreachable
from proactive_runtime.bus.connection import Bus, read
from proactive_runtime.bus.streams import NoRoom, NoStream, stream_name

__all__ = ["Bus", "BusUnreachable", "NoRoom", "NoStream", "read", "stream_name"]
