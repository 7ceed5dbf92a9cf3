"""formats.md: the files that people write and the wire formats, from the modules that read them."""

from collections.abc import Iterator

from proactive_cli.reference.markdown import anchor, page
from proactive_cli.reference.source import Module
from proactive_cli.reference.written_models import described

_OPENING = """\
Files that you write, and what programs may send. Fields in **bold** are needed. \
[Limits](limits.md) has the sizes, and [messages](messages.md) what travels on the bus."""

# Each reader gives its docstring, and then the fields of the classes that are named after it.
_READERS = {
    "Routines": [
        f"agent.proposers.routines.{name}"
        for name in ("formats.outline", "placeholders", "formats.checklist", "formats.captaincook")
    ],
    "A skill": ["agent.skill Moment Suggestion"],
    "A proposer": ["agent.proposer Proposer"],
    "Decision codes": ["agent.decisions"],
    "Prompt templates": ["toolkit.model.templates"],
    "A language model as the judge": ["reward.judge_prompt"],
    "Classifiers": ["toolkit.classifier.contract"],
    "A service's contract": ["admin.contract"],
    "A service in a benchmark": ["admin.replacements"],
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
    "Exclusions": ["toolkit.exclusion"],
    "Histories to import": ["admin.importing"],
    "The export": ["admin.export"],
    "What is stored where": ["admin.erasing.places"],
    "Text encoders": ["toolkit.encoder_making"],
    "Recordings": ["sensor.recordings"],
    "Labelled rows": ["gym.datasets.reward_rows RewardRow Event"],
    "Scenes for the gym": ["gym.simulation.scene Scene Environment User Material"],
    "Scenes for `bench value`": ["gym.bench.value.scenes Scene Step"],
    "Broken projects": ["gym.bench.fixes.projects Project Broken Edit Fault Hidden"],
}


def text() -> str:
    contents = "\n".join(f"- [{title}](#{anchor(title)})" for title in _READERS)
    return page("Formats", [_OPENING, contents, *_sections()])


def _sections() -> Iterator[str]:
    for title, readers in _READERS.items():
        yield f"## {title}"
        for name, *models in map(str.split, readers):
            module = Module(f"proactive_{name}")
            yield module.doc
            for model in models:
                yield from described(module, model)
