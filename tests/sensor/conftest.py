import json
from datetime import UTC, datetime

import pytest

from proactive_runtime.settings import Settings
from proactive_schemas import Activity
from proactive_sensor.playback import read_recording
from tests.harness.activitywatch import activitywatch
from tests.harness.recording import Recording

__all__ = ["activitywatch"]


@pytest.fixture
def day():
    return Recording(datetime(2026, 3, 10, 9, tzinfo=UTC).timestamp())


@pytest.fixture
def played(tmp_path):
    """The activities of a recording, or of a JSON document, read from a file."""

    def play(recording, **settings):
        path = tmp_path / "recording.json"
        document = recording.export() if isinstance(recording, Recording) else recording
        path.write_text(json.dumps(document))
        messages = read_recording(path, Settings.model_validate(settings))
        return [message for message in messages if isinstance(message, Activity)]

    return play


@pytest.fixture
def told(played):
    return lambda recording, **settings: [each.text for each in played(recording, **settings)]
