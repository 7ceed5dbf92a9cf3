"""Runs a command with a model that takes this many seconds over every call, however many at once.

python -m tests.fakes.slow_model 1 proactive gym bench replicas
"""

import os
import subprocess
import sys
import time

from tests.fakes.model import FakeModel


def slow_model(seconds):
    def answer(_body):
        time.sleep(seconds)
        return {"purpose": "Editing", "thoughts": "No help is needed.", "score": 1, "offers": []}

    model = FakeModel(default=answer)
    model._server.handle_error = lambda *_: None  # agents are stopped in the middle of their calls
    return model


if __name__ == "__main__":
    with slow_model(float(sys.argv[1])) as model:
        environ = os.environ | {"PROACTIVE_MODEL__BASE_URL": model.url}
        sys.exit(subprocess.run(sys.argv[2:], env=environ).returncode)
