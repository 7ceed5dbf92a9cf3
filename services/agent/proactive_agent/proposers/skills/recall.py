"""A search or a failure, which something that the person has read or solved may answer."""

import re

from proactive_agent.deed import Deed, distinct
from proactive_agent.proposers.skills.fixing import REPEATED, failures, fix_offer
from proactive_agent.proposers.skills.notes import quoted
from proactive_agent.skill import Moment, Suggestion
from proactive_schemas import Offer, Step
from proactive_toolkit.runs import command_of, has_failed
from proactive_toolkit.words import any_of, content_words

MINUTES = 20
BURST_MINUTES = 1

_WAY_THERE = any_of(
    r"docs?|documentation|manual|reference|tutorial|home ?page|official|website|site|log ?in"
    r"|sign ?in|download|man ?page|wiki|github|changelog|release notes|cheat ?sheet"
    r"|[\w-]+\.(?:com|org|net|io|dev)\S*"
)
_TECHNICAL = re.compile(r"(?i)\w_\w|\w\(|--\w|error|exception|\b(?:api|sql|json|csv|python)\b")


def search(moment: Moment) -> Suggestion | None:
    """You search the web. It quotes the passage of something that you read earlier which answers
    the search, or tells what ended that error."""
    deed = moment.just_done
    if not (deed and moment.can("recall_answer") and _asks(deed)):
        return None
    pages = [page for page in moment.recent(MINUTES) if page.doing == "read"]
    step = Step(tool="recall_answer", args={"question": deed.subject})
    title = f"Find the answer to {quoted(deed.subject)} in what you have seen"
    # Back at the same results after another page, there is more to look in.
    after = pages[-1].identity if pages else ""
    return Suggestion(
        [Offer(kind="seen_answer", title=title, plan=[step])],
        p_need=0.85,
        episode=[f"answer {moment.now:%F %H} {deed.identity} {after}"],
        purpose=f"Find out {quoted(deed.subject)}",
        lead=True,
    )


def failure(moment: Moment) -> Suggestion | None:
    """A command fails. It tells what ended that error before, or quotes a page that you read on
    it."""
    deed = moment.just_done
    if not (deed and moment.can("recall_fix") and has_failed(deed.activity)):
        return None
    if len(failures(deed, moment.recent(BURST_MINUTES))) > REPEATED:  # a loop would spend the cap
        return None
    command = quoted(command_of(deed.activity))
    step = Step(tool="recall_fix", args={"run": deed.activity.id})
    told = Offer(kind="solved_before", title=f"Find what mends {command}", plan=[step])
    return Suggestion(
        [fix_offer(deed, moment, "remembered") or told],
        p_need=0.85,
        episode=[f"failure {deed.activity.id}"],
        purpose=f"Get {command} to work",
        lead=True,
    )


def source_off(moment: Moment) -> Suggestion | None:
    """You fail or search for the third time in a row, and the content that could help is off. It
    tells you, once, what turning it on would give."""
    # The executor knows what memory holds, and whether this has been said.
    deed, content = moment.just_done, moment.settings.content
    if not (deed and moment.settings.live and moment.can("explain_source")):
        return None
    # The offer to run a command again says this itself.
    if has_failed(deed.activity) and not (content.output or fix_offer(deed, moment)):
        source, attempts = "output", failures(deed, moment.recent(MINUTES))
        title = "Let Proactive read why commands fail"
    elif _asks(deed) and not (content.pages or content.fetch_pages):
        searches = distinct(moment.recent(MINUTES), "search")
        source, attempts = "pages", [each for each in searches if each.keywords & deed.keywords]
        title = "Let Proactive remember the pages that you read"
    else:
        return None
    if len(attempts) < REPEATED:
        return None
    step = Step(tool="explain_source", args={"source": source})
    return Suggestion(
        [Offer(kind=f"{source}_off", title=title, plan=[step])],
        p_need=0.85,
        episode=[f"{source} off {moment.now:%F}"],
        lead=True,
    )


def _asks(deed: Deed) -> bool:
    """A name, with or without "docs", only leads to a site."""
    if deed.doing != "search":
        return False
    is_technical = bool(_TECHNICAL.search(deed.subject))
    if deed.is_pastime and not is_technical:
        return False
    rest = _WAY_THERE.sub(" ", deed.subject)
    return len(content_words(rest)) >= (2 if rest == deed.subject else 4)
