"""`proactive_gym.bench.context.run_prompted`, as released."""

from collections.abc import Sequence
from pathlib import Path

from proactive_gym.bench.context.cascade import run_cascade
from proactive_gym.bench.report import Report
from proactive_runtime.settings import Settings
from proactive_schemas import ToolInfo


async def run_prompted(
    data: Path, settings: Settings, tools: Sequence[ToolInfo], limit: int | None
) -> Report:
    return await run_cascade(data, settings, tools, limit, ask_always=True)
