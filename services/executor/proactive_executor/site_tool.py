"""A site that the gym has practised on, as a tool.

It stops after one POST form, and sends that only if the evaluator passes it as filled in. If the
outcome does not fit the task the step fails, and if something was already sent its outcome is
unknown. There is one tool for each origin.
"""

import importlib.util
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Field

from proactive_executor.browsing.guard import REFUSALS, Guard, checked_origin
from proactive_executor.browsing.sign_ins import SignedOut, SignIn, file_of
from proactive_executor.browsing.sites import EVALUATOR, POLICY, SiteSkill
from proactive_executor.tool import (
    Arguments,
    Context,
    Finding,
    OutcomeUnknown,
    Output,
    Source,
    Tool,
    ToolError,
)
from proactive_runtime.errors import ProactiveError
from proactive_runtime.extras import missing_extra
from proactive_runtime.home import Home
from proactive_runtime.settings import Settings
from proactive_toolkit.markdown import plain, shorten

ORIGIN_KEY = "x-site"
"""In the tool's parameters, so that a proposer can tell which site it is for."""


class SiteTask(Arguments):
    task: str = Field(pattern=re.compile(r"\w"), max_length=1000)
    """One thing to do on the site, in its own words. Put what must be typed in double quotes."""


class SiteTool(Tool[SiteTask]):
    effect = "change"
    arguments = SiteTask
    timeout = 300

    def __init__(self, name: str, folder: Path) -> None:
        self.name, self._folder = name, folder
        self._skill = skill = SiteSkill.read(folder)
        self._origin = checked_origin(skill.url)
        self._sign_in = file_of(Home.at(folder.parent.parent), skill.url)
        self.description = (
            f"{'Do a task' if skill.submits else 'Find a page'} on {self._origin}. It succeeded in "
            f"{skill.successes / skill.trials:.0%} of {skill.trials} practice tasks."
        )

    def discloses(self, settings: Settings) -> str:
        how = "signed in as you" if self._sign_in.exists() else "without your logins"
        return f"Opens {self._origin} in a browser {how}, and types the task's words."

    def parameters(self) -> dict[str, Any]:
        return super().parameters() | {ORIGIN_KEY: self._origin}

    def action(self, args: SiteTask, settings: Settings) -> str:
        may = "press buttons and send forms" if self._skill.submits else "send no changes"
        who = ", signed in as you" if self._sign_in.exists() else ""
        return f"Do this on {self._skill.url}{who}, where it may {may}"

    async def missing(self, settings: Settings) -> str | None:
        if self._skill.signed_in and not self._sign_in.exists():
            return str(SignedOut("It needs you to be signed in.", self._skill.url))
        return None if importlib.util.find_spec("playwright") else str(missing_extra("browser"))

    async def run(self, args: SiteTask, context: Context) -> Output:
        from proactive_executor.browsing.attempt import attempt
        from proactive_executor.browsing.browser import open_tab
        from proactive_executor.browsing.careful import CarefulAgent, only_looked
        from proactive_executor.browsing.outcome import Outcome
        from proactive_executor.browsing.session import Session

        skill = self._skill
        try:
            agent = CarefulAgent(*((self._folder / n).read_bytes() for n in (POLICY, EVALUATOR)))
        except OSError as error:
            raise ToolError(f"Cannot read {error.filename}. Practise on the site again.") from None
        guard = Guard.around([skill.url, *skill.also], skill.submits, not skill.submits)
        guard, settings = replace(guard, deletes="if_asked"), context.settings
        sign_in = SignIn.find(context.home, skill.url)
        session = Session(sign_in, context.home, settings) if sign_in else None
        async with open_tab(guard, settings.practice, session) as tab:
            try:
                start = await tab.open(skill.url)
            except ProactiveError as error:
                raise ToolError(str(error)) from None
            try:
                run = await attempt(tab, start, args.task, agent)
            except ProactiveError as error:
                is_clean = isinstance(error, SignedOut) and not tab.sent_changes
                raise (ToolError if is_clean else OutcomeUnknown)(str(error)) from None
        page, outcome = run.page, Outcome.of(run.moves, run.page)
        steps = [str(move) for move in run.moves if move.action.kind != "answer"]
        idle = not tab.sent_changes and only_looked(args.task, run.moves)
        if idle or outcome.answer or not agent.judge.passes(args.task, outcome):
            complaint, told = page.complaint, f"Its steps: {'; '.join(steps) or 'none'}."
            if session:  # a failure is stored as no content, so it may quote no page
                told = f"Steps taken: {len(steps)}."
                if complaint and complaint not in REFUSALS:
                    complaint = "The last step was refused."
            cause = outcome.answer or complaint or "The outcome does not fit the task."
            raise (OutcomeUnknown if tab.sent_changes else ToolError)(f"{cause} {told}")
        done = "\n".join(f"{n}. {plain(step)}" for n, step in enumerate(steps, 1))
        return Output(
            text=f"{done}\n\nThe page then read:\n\n> {plain(shorten(page.text, 600))}",
            fields={"url": page.url, "page": page.text},
            sources=[Source(title=page.title or self._origin, url=page.url, content=page.text)],
            # A page behind a login is content, which no remote model or phone gets unasked.
            finding=Finding(preview=done) if session else None,
        )
