"""What commands, and not services, leave in a home. Each is written by the product's own code."""

import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

from proactive_admin.importing.ledger import Ledger
from proactive_admin.recovery.report import Repair, Report
from proactive_agent import need
from proactive_executor.browsing import sites
from proactive_executor.browsing.sign_ins import SignIn
from proactive_executor.fixing import applying
from proactive_executor.fixing.patches import Change, Patch
from proactive_executor.tools.files import Renames
from proactive_toolkit.classifier import personal_model
from proactive_toolkit.disclosures import Disclosure, Disclosures
from tests.harness.needs import ROOT

OF_A_MACHINE = re.compile(rb"/(tmp|home|root|Users|work)/|token=")
SITE, PROJECT = "https://shelf.example/", "/projects/library"
BROKEN, MENDED = b"rate = raet\n", b"rate = 20\n"
ROUTINE = "my-jam-day"
ROUTINE_TEXT = """version: 1
title: Jam day
steps:
- {id: 1, do: Read the recipe, seen: recipe, begins: true}
- {id: 2, do: Order the jars, seen: jars, after: [1]}
"""


def add_to(home):
    now = datetime.now(UTC)
    # `gym train` and `gym practice` write the same formats, but need data and a browser.
    home.folder("models")
    shutil.copy(need.SHIPPED, personal_model(home, "need"))
    learned = ROOT / "tests/promises/released/0.1.0/site"
    models = ((learned / name).read_bytes() for name in (sites.POLICY, sites.EVALUATOR))
    skill = sites.SiteSkill(
        url=SITE, submits=True, signed_in=True, successes=9, trials=10, practised=now
    )
    skill.save(home.folder(sites.FOLDER, sites.site_name(SITE)), *models)
    cookies = [{"name": "session", "value": "made-up", "domain": "shelf.example", "path": "/"}]
    SignIn(url=SITE, time=now, profile={"cookies": cookies, "origins": []}).save(home)

    Disclosures(home, "me").add(Disclosure(client="An editor", tool="search", ids=("quince",)))
    Ledger(home, "me").note(["an imported visit"])
    Renames(former_names={f"{PROJECT}/loans.py": "untitled.py"}).save(home)
    repair = Repair(user="me", summary="The bus's files were damaged.", messages=[], revisions=[])
    Report(time=now, repairs=[repair], checked=True).save(home)
    _apply_a_fix(home)


def _apply_a_fix(home):
    (root := Path("library")).mkdir()
    (root / "loans.py").write_bytes(BROKEN)
    made = applying.apply(home, root, Patch.of([Change("loans.py", BROKEN, MENDED)]), "make test")
    move_project(home, made.root, PROJECT)


def move_project(home, old, new):
    for record in (home.data / applying.FOLDER).glob("*.json"):
        record.write_text(record.read_text().replace(str(old), str(new)))
