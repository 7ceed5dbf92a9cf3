"""Row files in ProactiveBench's reward-data format: one judged offer, or silence, a line.

```json
{"obs": [{"time": "1717378000", "event": "Searched Google for 'csv quoted newline'"}],
 "pred_task": "Show an example", "valid": true, "help_needed": true}
```

One array will do too. Rows with the same `obs` are one moment, and histories that share an event
are one trace.
"""

import contextlib
import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from scipy.cluster.hierarchy import DisjointSet

from proactive_gym.datasets.moments import LabelledOffer, Moment
from proactive_runtime.errors import ProactiveError
from proactive_runtime.textfile import read_text
from proactive_schemas import Activity, derive_id
from proactive_schemas.base import Line, Sentence
from proactive_sensor.api import with_fields
from proactive_toolkit.classifier.signals import TYPICAL_DWELL

MAX_BYTES = 256 * 2**20

_FIX = 'Each line must be like {"obs": [{"time": …, "event": …}], "pred_task": …, "valid": true}.'
_EPOCH = datetime.fromtimestamp(0, UTC)


class Event(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)

    time: str = ""
    """Epoch seconds or ISO 8601. Anything else counts as 15 seconds after the event before."""
    event: Sentence


History = tuple[Event, ...]


class RewardRow(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    obs: History = Field(min_length=1)
    """What the person had done, oldest first."""
    pred_task: Line | None = None
    """The offer. Without one, the row judges staying silent."""
    valid: bool
    """Whether that offer, or that silence, was right."""
    help_needed: bool | None = None
    """Without it, the row teaches the need classifier nothing."""
    annotation: tuple[bool, ...] | None = None
    """Each annotator's vote."""

    @property
    def votes(self) -> float:
        votes = self.annotation or (self.valid,)
        return sum(votes) / len(votes)


def read_official(data: Path) -> tuple[list[RewardRow], list[RewardRow]]:
    """The published training and test rows."""
    folder = data / "proactivebench" / "reward_data"
    return read_rows(folder / "train_data.jsonl"), read_rows(folder / "test_data.jsonl")


def read_rows(path: Path) -> list[RewardRow]:
    rows = []
    for line, value in json_values(path):
        try:
            rows.append(RewardRow.model_validate(value))
        except ValidationError as invalid:
            fault = invalid.errors()[0]
            field = ".".join(map(str, fault["loc"])) or "the row"
            raise ProactiveError(f"{path}, line {line}: {field}: {fault['msg']}. {_FIX}") from None
    if not rows:
        raise ProactiveError(f"{path} holds no rows. {_FIX}")
    return rows


def json_values(path: Path) -> Iterator[tuple[int, object]]:
    """Each value with its line number, whether one a line, indented, or in one array."""
    text = read_text(path, MAX_BYTES)
    decoder = json.JSONDecoder()
    position, line = 0, 1
    while position < len(text):
        start = position
        if text[position] in " \t\n\ufeff\x1a":
            position += 1
        else:
            try:
                value, position = decoder.raw_decode(text, position)
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", "too large a value")
                line = getattr(error, "lineno", line)
                raise ProactiveError(f"{path}, line {line}: not JSON ({cause}). {_FIX}") from None
            yield from ((line, row) for row in (value if isinstance(value, list) else [value]))
        line += text.count("\n", start, position)


def traces_of(rows: Sequence[RewardRow]) -> dict[History, str]:
    """Rows name no trace, but histories that share an event belong to one."""
    histories = dict.fromkeys(row.obs for row in rows)
    linked = DisjointSet(event for history in histories for event in history)
    for history in histories:
        for event in history:
            linked.merge(history[0], event)
    return {history: derive_id(linked[history[0]]) for history in histories}


def moments_of(rows: Sequence[RewardRow]) -> list[Moment]:
    """Rows with the same history judge the same moment."""
    moments = {
        history: Moment(trace, activities_of(history), help_needed=None)
        for history, trace in traces_of(rows).items()
    }
    for row in rows:
        moment = moments[row.obs]
        if row.help_needed is not None:
            moment.help_needed = row.help_needed
        if row.pred_task:
            moment.offers.append(LabelledOffer(row.pred_task, row.valid, row.votes))
    return list(moments.values())


def activities_of(history: History) -> list[Activity]:
    activities = []
    time = _EPOCH
    for event in history:
        # A narrated clock ("Day 1, 8:10 PM") measures no dwell, and would give its traces away.
        time = _timestamp(event.time) or time + timedelta(seconds=TYPICAL_DWELL)
        activities.append(with_fields(Activity(source="trace", text=event.event, time=time)))
    return activities


def _timestamp(text: str) -> datetime | None:
    """Seconds since 1970, or ISO 8601."""
    for parse in (lambda: datetime.fromtimestamp(float(text), UTC), lambda: _iso(text)):
        with contextlib.suppress(ValueError, OverflowError, OSError):
            if 1970 <= (time := parse()).year < 2200:
                return time
    return None


def _iso(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    return time if time.tzinfo else time.replace(tzinfo=UTC)
