import pytest

from proactive_runtime.errors import ProactiveError
from proactive_runtime.settings import load_settings

PRIVATE_TOML = """
default_completions_model = "Second"
max_retry_times = 3
[[api_keys.first]]
api_key = "one"
[[api_keys.second]]
api_key = "two"
base_url = "https://models.example/v1"
model = "big"
"""


def load(home, text="", **variables):
    home.config_file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_settings(home, {f"PROACTIVE_{name}": value for name, value in variables.items()})


def test_variables_override_the_file(home):
    text = 'eagerness = "quiet"\n[model]\nname = "a"\ntimeout = 9'
    settings = load(home, text, MODEL__NAME="7", EAGERNESS="0.3", PRIVACY__EXCLUDE="x, y z")
    assert (settings.model.name, settings.model.timeout, settings.eagerness) == ("7", 9, 0.3)
    assert settings.privacy.exclude == ("x", "y z")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_it_reads_the_same_however_it_was_saved(home, encoding, line_end):
    text = f'[privacy]{line_end}exclude = ["Société Générale"]{line_end}'
    assert load(home, text.encode(encoding)).privacy.exclude == ("Société Générale",)


@pytest.mark.parametrize(
    ("text", "variables", "words"),
    [
        ("[model]\nbase_ulr = 'x'", {}, "`model.base_ulr` in .*config.toml.*`model.base_url`"),
        ("[modle]\nname = 'x'", {}, "Did you mean `model`"),
        ("[executor]\nfolder = 'x'", {}, "Did you mean `executor.folders`"),
        ("quiet_hours = '1-2'", {}, "Did you mean `notifier.quiet_hours`"),
        ("", {"MODEL__NAEM": "x"}, "PROACTIVE_MODEL__NAEM.*`model.name`"),
        ("eagerness = 'keen'", {}, "`eagerness` in .*'quiet', 'balanced' or 'eager'.*number"),
        ("timezone = 'Paris'", {}, "IANA"),
        ("user = 'a.b'", {}, "`user`"),
        ("version = 2", {}, "`version`"),
        ("\nname = oops", {}, "not valid TOML.*line 2"),
        ("default_completions_model = 'x'\n[[api_keys.y]]", {}, "api_keys.x.*one of: y"),
    ],
)
def test_a_fault_is_named_with_its_fix(home, text, variables, words):
    with pytest.raises(ProactiveError, match=words):
        load(home, text, **variables)


def test_a_proactive_agent_file_works_as_it_is_on_top_of_ours(home, tmp_path):
    (tmp_path / "private.toml").write_text(PRIVATE_TOML)
    settings = load(home, "[privacy]\nexclude = ['x']", CONFIG=str(tmp_path / "private.toml"))
    assert (settings.model.base_url, settings.model.name) == ("https://models.example/v1", "big")
    assert settings.model.api_key.get_secret_value() == "two"
    assert settings.privacy.exclude == ("x",)


def test_the_local_model_replaces_the_endpoint_and_its_key(home):
    text = "[local_model]\nenabled = true\n[model]\nbase_url = 'https://a.example'\napi_key = 'k'"
    model = load(home, text).model
    assert model.base_url.startswith("http://127.0.0.1:")
    assert model.api_key.get_secret_value() != "k"
    assert not load(home, text, MODEL__BASE_URL="none").local_model.enabled
