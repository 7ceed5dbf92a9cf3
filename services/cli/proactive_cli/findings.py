"""Findings for a terminal or a program."""

import dataclasses
import json
from collections.abc import AsyncIterator, Iterable

import click

from proactive_cli.transcript import plain
from proactive_runtime.finding import Finding

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}


async def report(findings: AsyncIterator[Finding], *, as_json: bool) -> list[Finding]:
    """Print each as it comes, or all as one JSON list."""
    reported = []
    async for finding in findings:
        reported.append(finding)
        if not as_json:
            click.secho(f"{finding.status:<5}", fg=_COLOURS[finding.status], nl=False)
            click.echo(plain(f"{finding.part:<15} {finding.detail}"))
            if finding.fix:
                click.echo(plain(f"{'':20} Fix: {finding.fix}"))
    if as_json:
        click.echo(json.dumps([dataclasses.asdict(finding) for finding in reported]))
    return reported


def any_failed(findings: Iterable[Finding]) -> bool:
    return any(finding.status == "fail" for finding in findings)
