"""The generated pages of the manual: `python -m proactive_cli.reference docs` writes them.

They need no extra, and come out the same on every Python and system.
"""

from proactive_cli.reference import (
    commands,
    decisions,
    formats,
    limits,
    memory_requests,
    messages,
    metrics,
    modules,
    settings,
    skills,
    tools,
)


def pages() -> dict[str, str]:
    return {
        "commands.md": commands.text(),
        "settings.md": settings.text(),
        "limits.md": limits.text(),
        "skills.md": skills.text(),
        "tools.md": tools.text(),
        "formats.md": formats.text(),
        "messages.md": messages.text(),
        "memory-requests.md": memory_requests.text(),
        "decisions.md": decisions.text(),
        "metrics.md": metrics.text(),
        "modules.md": modules.text(),
    } | messages.schema_files()
