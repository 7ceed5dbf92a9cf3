"""settings.md: every setting, with its default and its meaning."""

from collections.abc import Iterator

from proactive_admin.settings_file import all_settings, as_toml
from proactive_cli.reference.markdown import page, table

_OPENING = """\
One TOML file, `config.toml`, in the platform's config folder; `proactive doctor` prints its path \
and `proactive init` writes it. Everything has a default. Restart after a change.

Later sources win: the file, then a file given with `--config` (or `PROACTIVE_CONFIG`), then \
variables. `model.base_url` is `PROACTIVE_MODEL__BASE_URL`; a list is JSON or comma-separated. \
`--config` also reads a ProactiveAgent `private.toml`. A file may have up to 1 MiB.

A value that could be misread is refused, with the right form: `day_ends = 5`, quiet hours of \
"10-6", `true` for a number, several paths in one, or a variable with one underscore for two. \
"off" and "false" mean "none" for a service's address, and a path may use `~` and variables.

`PROACTIVE_HOME` moves settings and data into one folder, and two homes run side by side. \
Downloads are shared by all homes, in the platform's cache folder or `PROACTIVE_CACHE`."""


def text() -> str:
    return page("Settings", [_OPENING, *_sections()])


def _sections() -> Iterator[str]:
    sections: dict[str, list[tuple[str, ...]]] = {}
    for setting in all_settings():
        default = "" if setting.default is None else f"`{as_toml(setting.default)}`"
        row = (f"`{setting.name}`", default, setting.description)
        sections.setdefault(setting.table, []).append(row)
    for name, rows in sections.items():
        yield f"## [{name}]" if name else "## Top level"
        yield table(("Setting", "Default", "Meaning"), rows)
