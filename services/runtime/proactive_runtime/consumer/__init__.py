"""Durable consuming, written once: order, state, retries, dead letters and acknowledging."""

from proactive_runtime.consumer.dispatch import consume
from proactive_runtime.consumer.turn import Handler, Turn

__all__ = ["Handler", "Turn", "consume"]
