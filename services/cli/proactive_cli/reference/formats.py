"""formats.md: the files that people write and the wire formats, from the modules that read them."""

from collections.abc import Iterator

from proactive_cli.reference.markdown import anchor, page
from proactive_cli.reference.source import Module
from proactive_cli.reference.written_models import described

_OPENING = """\
Files, plugins and endpoints, from the code that reads them. Fields in **bold** are needed. \
[Limits](limits.md) has the sizes, and [messages](messages.md) what travels on the bus."""

# Each reader gives its docstring, and then the fields of the classes that are named after it.
_READERS = {
    "What you write": {
        "Routines": [
            "agent.proposers.routines.formats.outline",
            "agent.proposers.routines.placeholders",
            "agent.proposers.routines.formats.checklist",
            "agent.proposers.routines.formats.captaincook",
        ],
        "Exclusions": ["toolkit.exclusion"],
        "Prompt templates": ["toolkit.model.templates"],
        "A language model as the judge": ["reward.judge_prompt"],
    },
    "Your own parts": {
        "A skill": ["agent.skill Moment Suggestion"],
        "A proposer": ["agent.proposer Proposer"],
        "Classifiers": ["toolkit.classifier.contract"],
        "Text encoders": ["toolkit.encoder_making"],
        "A service's contract": ["admin.contract"],
        "A service in a benchmark": ["admin.replacements"],
    },
    "What programs send": {
        "The phone's endpoint": [
            "sensor.senses.phone.endpoint",
            "sensor.senses.phone.reports Notification Location Reading",
        ],
        "The extension's endpoint": [
            "sensor.senses.browser.endpoint",
            "sensor.senses.browser.reports Hello Front Text",
        ],
        "Shell hooks": ["sensor.senses.shell", "sensor.senses.output"],
        "The inbox's forms and keys": ["notifier.inbox"],
        "Answers through ntfy": ["notifier.ntfy"],
    },
    "Your data": {
        "Recordings and histories": ["sensor.recordings", "admin.importing"],
        "The export": ["admin.export"],
        "What is stored where": ["admin.erasing.places"],
    },
    "The gym": {
        "Labelled rows": ["gym.datasets.reward_rows RewardRow Event"],
        "Scenes for the gym": ["gym.simulation.scene Scene Environment User Material"],
        "Scenes for `bench value`": ["gym.bench.value.scenes Scene Step"],
        "Broken projects": ["gym.bench.fixes.projects Project Broken Edit Fault Hidden"],
    },
}


def text() -> str:
    contents = "\n".join(
        f"- **{group}:** " + ", ".join(f"[{title}](#{anchor(title)})" for title in titles)
        for group, titles in _READERS.items()
    )
    return page("Formats", [_OPENING, contents, *_sections()])


def _sections() -> Iterator[str]:
    for title, readers in (each for group in _READERS.values() for each in group.items()):
        yield f"## {title}"
        for name, *models in map(str.split, readers):
            module = Module(f"proactive_{name}")
            yield module.doc if "\n" in module.doc else ""  # a lone line only names the module
            for model in models:
                yield from described(module, model)
