"""`proactive doctor`"""

import json
import sys
from typing import Any

import click

from proactive_admin.doctor import examine
from proactive_cli import findings
from proactive_cli.options import config_option, json_option
from proactive_cli.stopping import finished
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs


@click.command("doctor")
@click.option(
    "--report",
    is_flag=True,
    help="Print a bug report: versions, counts and kinds of error, with no activity, names, "
    "paths or keys. Nothing is sent.",
)
@json_option
@config_option
def command(report: bool, as_json: bool) -> None:
    """Try every part, and say how to mend what fails.

    If you have a language model, it gets one call with made-up activity. The exit status is 1 if
    Proactive cannot work as it is set up.
    """
    configure_logs("error")
    if report:
        from proactive_admin.bug_report import bug_report

        sections = finished(bug_report(Home.find()))
        click.echo(json.dumps(sections) if as_json else _markdown(sections))
        return
    found = finished(findings.report(examine(Home.find()), as_json=as_json))
    sys.exit(findings.any_failed(found))


def _markdown(sections: dict[str, Any]) -> str:
    lines = ["## Proactive's report", "", "Each … stands for something that was left out."]
    for title, facts in sections.items():
        if isinstance(facts, dict):
            facts = [f"{name}: {value}" for name, value in facts.items()]
        lines += ["", f"### {title.capitalize()}", "", *(f"- {fact}" for fact in facts or ["None"])]
    return "\n".join(lines)
