"""A real aw-server on a free loopback port, and the heartbeats that its watchers would send."""

import os
import socket
import subprocess
import time

import pytest
import requests

from tests.harness.needs import needs
from tests.harness.recording import Recording, about, rfc3339


class ActivityWatch(Recording):
    """A recording that goes to the server as it is made.

    The clock starts three minutes ago. The sensor reports nothing before its time has come, and
    takes five minutes without any event for sleep.
    """

    def __init__(self, folder):
        super().__init__(time.time() - 180, socket.gethostname())
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._folder = folder
        self._process = None
        self._created = set()
        self._session = requests.Session()
        self._session.trust_env = False

    def start(self):
        folders = {
            f"XDG_{k}_HOME": str(self._folder / k) for k in ("DATA", "CONFIG", "CACHE", "STATE")
        }
        log = self._folder / "aw-server.log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                [needs("aw-server"), "--host", "127.0.0.1", "--port", str(self.port)],
                env=os.environ | folders | {"HOME": str(self._folder)},
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + 90
        while not self._answers():
            assert self._process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)

    def stop(self):
        self._session.close()
        if self._process:
            self._process.kill()
            self._process.wait()

    def add(self, watcher, data, seconds, start=None):
        """Heartbeats at the start and at the end, which the server merges."""
        bucket, start = f"aw-watcher-{watcher}_{self.host}", start or self.clock
        if bucket not in self._created:
            self._call("POST", f"buckets/{bucket}", about(watcher, self.host))
            self._created.add(bucket)
        for moment in (start, start + seconds):
            beat = {"timestamp": rfc3339(moment), "duration": 0, "data": data}
            self._call("POST", f"buckets/{bucket}/heartbeat?pulsetime={seconds + 1}", beat)

    def export(self):
        return self._call("GET", "export").json()

    def _call(self, method, endpoint, body=None):
        response = self._session.request(
            method, f"{self.url}/api/0/{endpoint}", json=body, timeout=60
        )
        response.raise_for_status()
        return response

    def _answers(self):
        try:
            return self._call("GET", "info").ok
        except requests.ConnectionError:
            return False


@pytest.fixture
def activitywatch(tmp_path_factory, monkeypatch):
    """Running and empty. Services and commands started by the test read it."""
    server = ActivityWatch(tmp_path_factory.mktemp("activitywatch"))
    monkeypatch.setenv("PROACTIVE_ACTIVITYWATCH__URL", server.url)
    monkeypatch.setenv("PROACTIVE_ACTIVITYWATCH__POLL_SECONDS", "0.2")
    try:
        server.start()
        yield server
    finally:
        server.stop()
