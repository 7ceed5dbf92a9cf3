import gc
import shutil

import numpy as np
import psutil
import pytest

from proactive_reward.api import SHIPPED
from proactive_runtime.errors import NeedsRestart, ProactiveError
from proactive_runtime.settings import Settings
from proactive_toolkit import model_host
from proactive_toolkit.classifier.features import describe
from proactive_toolkit.classifier.loading import Classifier
from proactive_toolkit.encoder import Encoder, ensure_encoder
from proactive_toolkit.inference import open_here
from proactive_toolkit.model_host import Held, keep_models_apart
from tests.harness.bus import eventually

TEXTS = ["Edited parser.py", "Suchte nach „Zugverbindung“", ""]


@pytest.fixture
def hosts(monkeypatch):
    """Gives the children that hold models."""
    before = set(psutil.Process().children())

    def children():
        return [*set(psutil.Process().children()) - before]

    monkeypatch.setattr(model_host, "_host", None)
    yield children
    for child in children():
        child.kill()


def verdict(encoder):
    rows = [describe(encoder, [], "Summarise the pages on parsing")]
    return Classifier(SHIPPED, "accept", encoder).probability(rows)


@pytest.mark.posix
async def test_models_apart_answer_alike_and_go_when_quiet(hosts, monkeypatch):
    files = ensure_encoder(Settings())
    here = Encoder(files, remembered=0)
    vectors, chance = here.embed(TEXTS), verdict(here)
    keep_models_apart()
    apart = Encoder(files, remembered=0)
    assert np.array_equal(apart.embed(TEXTS), vectors) and verdict(apart) == chance
    (first,) = hosts()

    first.kill()
    monkeypatch.setattr(model_host, "QUIET_SECONDS", 5)
    assert np.array_equal(apart.embed(TEXTS), vectors)
    assert first not in hosts()
    await eventually(lambda: not hosts(), "the child to end")
    assert np.array_equal(apart.embed(TEXTS), vectors)


@pytest.mark.posix
def test_a_bad_model_is_refused_and_one_that_has_gone_asks_for_a_restart(hosts, tmp_path):
    encoder = Encoder(ensure_encoder(Settings()))
    keep_models_apart()
    (path := tmp_path / "accept.onnx").write_bytes(b"no model")
    with pytest.raises(ProactiveError, match="does not load as an ONNX model"):
        Classifier(path, "accept", encoder)
    shutil.copy(SHIPPED, path)
    held = Held(open_here, path)
    path.unlink()
    hosts()[0].kill()
    with pytest.raises(NeedsRestart, match="no longer loads"):
        held.call(id)


@pytest.mark.posix
def test_a_model_that_nobody_wants_is_let_go(hosts, tmp_path):
    keep_models_apart()
    held = Held(open, tmp_path / "held", "w")
    (child,) = hosts()

    def holds_it():
        return any(file.path.endswith("held") for file in child.open_files())

    assert holds_it()
    del held
    gc.collect()
    model_host.beside_models(int)
    assert not holds_it()
