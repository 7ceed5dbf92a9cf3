"""Which files an order takes, and which it must leave."""

import json
import os
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage

import pytest

from proactive_admin.erasing.files import erasures
from proactive_admin.erasing.trail import Trail
from proactive_runtime.caches import drop_caches
from proactive_runtime.settings import Settings
from proactive_schemas import Control
from proactive_toolkit.agenda import Event
from proactive_toolkit.agenda.calendars import add_event
from proactive_toolkit.encoder import load_encoder
from tests.privacy.person import on_disk


@pytest.fixture
def erase(home):
    def erase(mode="live", **scope):
        trail = Trail(Control(action="forget", **scope), datetime.now(UTC))
        for erasure in erasures(home, Settings(mode=mode), trail, [], []):
            erasure.apply()
        files = (path for path in home.data.rglob("*") if path.is_file())
        return {path.relative_to(home.data).as_posix() for path in files}

    return erase


def test_a_word_is_found_however_its_file_encodes_it(home, erase):
    mail, now = EmailMessage(), datetime.now(UTC)
    mail.set_content("About the Zörblat", cte="base64")
    (home.folder("drafts") / "a.eml").write_bytes(mail.as_bytes())
    (home.folder("reminders", "me") / "b.json").write_text(json.dumps({"text": "zörblat"}))
    (home.folder("results") / ".c.md.x1").write_text("Half of a result on ZORBLAT")
    renames = {"v": 1, "former_names": {"/a/new.txt": "zörblat.txt", "/a/b.txt": "bread.txt"}}
    (home.data / "renames.json").write_text(json.dumps(renames))
    for uid, title in (("1", f"{'x' * 63} zörblat, folded"), ("2", "Bread")):
        add_event(Settings().tools.calendar, home, Event(uid, title, now, now, False, ""), now)

    assert erase(value="zorblat") == {"renames.json", "agenda.ics"}
    assert on_disk(home, "blat") == set()
    assert on_disk(home, "bread") == {"renames.json", "agenda.ics"}


def test_only_our_own_files_of_that_time_and_person_go(home, erase, tmp_path):
    (tmp_path / "theirs.md").write_text("Mine")
    (home.folder("sites") / "link").symlink_to(tmp_path)
    theirs = {"config.toml", "routines/a.yaml", "notes.txt", "reminders/ben/a.json"}
    for name in (*theirs, "results/old.md", "results/new.md"):
        (home.data / name).parent.mkdir(exist_ok=True, parents=True)
        (home.data / name).write_text("Mine")
    os.utime(home.data / "results/old.md", (1e9, 1e9))

    assert erase("demo", everything=True) >= {*theirs, "results/old.md", "results/new.md"}
    assert erase(since=datetime.now(UTC) - timedelta(hours=1)) == {*theirs, "results/old.md"}
    os.utime(home.data / "results/old.md", (5e9, 5e9))  # by a clock that was wrong
    assert erase(everything=True) == theirs
    assert (tmp_path / "theirs.md").read_text() == "Mine"


def test_the_encoder_drops_its_texts_and_stays_loaded():
    encoder = load_encoder(Settings())
    encoder.embed(["zorblat"])
    assert encoder._slot.cache_info().currsize
    drop_caches()
    assert encoder._slot.cache_info().currsize == 0
    assert load_encoder(Settings()) is encoder
