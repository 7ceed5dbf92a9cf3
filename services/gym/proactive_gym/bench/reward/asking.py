"""Asking a language model for its judgement of each labelled row."""

import sys
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from proactive_gym.bench.replies import ResumingModel
from proactive_gym.datasets.reward_rows import RewardRow, activities_of
from proactive_reward.api import JudgePrompt
from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings.model import ModelSettings
from proactive_schemas import Offer
from proactive_toolkit.model import Completion, ModelError

MAX_FAILURES_IN_A_ROW = 5
_OF_ONE_ROW = ("timeout", "too_long", "refused", "server_error", "bad_response")


async def ask_each(
    rows: Sequence[RewardRow], settings: ModelSettings, prompt: JudgePrompt, path: Path | None
) -> tuple[str, dict[int, Completion]]:
    """The model's name, and its replies by row. A row whose call failed has none."""
    model, replies, failures = ResumingModel(settings, path), dict[int, Completion](), 0
    try:
        name = await model.name()
    except ModelError as error:
        raise ProactiveError(f"Cannot use the judge: {error}") from None
    # Histories that begin alike come together, for the server's prompt cache.
    ordered = sorted(enumerate(rows), key=lambda pair: [event.event for event in pair[1].obs])
    for number, row in tqdm(ordered, "Judging", unit=" rows", leave=False, disable=None):
        offer = Offer(title=row.pred_task) if row.pred_task else None
        chat = prompt.chat(activities_of(row.obs), offer, timestamps=[e.time for e in row.obs])
        try:
            replies[number] = await model.complete(
                chat,
                prompt.schema,
                prompt.max_tokens,
                row=number,
                task=row.pred_task,
                valid=row.valid,
            )
            failures = 0
        except ModelError as error:
            failures += error.code != "too_long"
            if error.code not in _OF_ONE_ROW or failures >= MAX_FAILURES_IN_A_ROW:
                hint = "Run it again to go on." if path else "With --replies a run can resume."
                done = f"{len(replies)} of {len(rows)} rows"
                raise ProactiveError(f"The judge failed after {done}: {error} {hint}") from None
            tqdm.write(f"Row {number} failed: {error}", sys.stderr)
    return name, replies
