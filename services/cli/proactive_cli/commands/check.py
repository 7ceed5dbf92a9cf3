"""`proactive check`"""

import sys
from collections.abc import AsyncIterator

import click
from pydantic import ValidationError

from proactive_admin.contract.examination import examine
from proactive_admin.contract.executor import OUR_CHANGE
from proactive_admin.contract.trial import staged
from proactive_cli import findings
from proactive_cli.options import config_option, json_option
from proactive_cli.stopping import finished
from proactive_cli.transcript import plain
from proactive_runtime.errors import ProactiveError
from proactive_runtime.finding import Finding
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs
from proactive_runtime.process.roles import SERVICES
from proactive_runtime.settings import Settings, load_settings
from proactive_schemas import Step, explain
from proactive_toolkit.encoder_files import ensure_encoder


def _step(_context: click.Context, _option: click.Parameter, text: str | None) -> Step | None:
    try:
        return None if text is None else Step.model_validate_json(text)
    except ValidationError as error:
        raise click.BadParameter(f'{explain(error)}. Write {{"tool": …, "args": {{…}}}}.') from None


def _with_classifier(
    service: str, settings: Settings, home: Home
) -> tuple[Settings, list[Finding]]:
    """Settings that name the classifier in use, as the trial's home has none; and its faults."""
    if service == "executor":
        return settings, []
    from proactive_agent.need import SHIPPED as NEED
    from proactive_reward.scorer import SHIPPED as ACCEPT
    from proactive_toolkit.classifier import Role, personal_model
    from proactive_toolkit.classifier.checks import classifier_faults

    role: Role = "need" if service == "agent" else "accept"
    faults = classifier_faults(role, settings, home, NEED if role == "need" else ACCEPT)
    personal = personal_model(home, role)
    if faults or getattr(settings.classifiers, role) or not personal.exists():
        return settings, faults
    named = settings.classifiers.model_copy(update={role: personal})
    return settings.model_copy(update={"classifiers": named}), []


def _template_faults(service: str, settings: Settings) -> list[Finding]:
    """The trial has no language model, but with a faulty template the real service cannot start."""
    from proactive_agent.api import own_prompt
    from proactive_reward.api import JudgePrompt

    try:
        if service == "agent" and settings.agent.template:
            own_prompt.load(settings.agent.template)
        elif service == "reward" and settings.reward.judge == "model":
            JudgePrompt(settings.reward.template)
    except ProactiveError as error:
        return [Finding("template", "fail", str(error))]
    return []


async def _after(
    first: list[Finding], rest: AsyncIterator[Finding] | None = None
) -> AsyncIterator[Finding]:
    for finding in first:
        yield finding
    if rest:
        async for finding in rest:
            yield finding


@click.command("check")
@click.argument("service", type=click.Choice(SERVICES))
@click.argument("program", nargs=-1, metavar="[-- COMMAND...]")
@click.option(
    "--wait",
    type=click.FloatRange(0, min_open=True),
    default=30,
    show_default=True,
    help="Seconds that it may take to start, or to answer.",
)
@click.option(
    "--listen",
    type=click.FloatRange(0),
    default=35,
    show_default=True,
    help="Seconds to wait for a sensor's first activity, and to listen to it during a pause.",
)
@click.option(
    "--change",
    metavar="JSON",
    callback=_step,
    help='A harmless step that needs consent, as {"tool", "args"}. A faulty executor will run it.',
)
@json_option
@config_option
def command(
    service: str,
    program: tuple[str, ...],
    wait: float,
    listen: float,
    change: Step | None,
    as_json: bool,
) -> None:
    """Run COMMAND on a throw-away bus, and test it as SERVICE. With no command, test ours.

    The bus is in the variable NATS_URL, and replaces {url} in the command; {user} is the user.
    For a client that wants the token apart, there are NATS_SERVER and NATS_TOKEN.
    Fails if the contract is broken. A warning names something optional that it lacks.

    None of your history is on that bus, but COMMAND is not sandboxed. A sensor can only be listened
    to, so do something that it notices, before the pause and during it. A notifier may raise real
    notifications: leave them unanswered. An executor's consent is tried only with --change.
    """
    home, faults = Home.find(), list[Finding]()
    settings = load_settings(home)
    configure_logs("error")
    if not program:
        change = change or OUR_CHANGE
        if service in ("agent", "reward", "executor"):
            ensure_encoder(settings)
            settings, faults = _with_classifier(service, settings, home)
            faults += _template_faults(service, settings)
        elif service == "memory":
            from proactive_memory.api import Models

            Models(settings).fetch()

    async def report() -> list[Finding]:
        if findings.any_failed(faults):
            return await findings.report(_after(faults), as_json=as_json)
        async with staged(service, program, settings, wait) as trial:
            found = _after(faults, examine(trial, service, listen=listen, change=change))
            reported = await findings.report(found, as_json=as_json)
            if findings.any_failed(reported) and (words := trial.candidate.last_words()):
                click.echo(plain(f"\nThe end of its output:\n{words}"), err=True)
            return reported

    sys.exit(findings.any_failed(finished(report())))
