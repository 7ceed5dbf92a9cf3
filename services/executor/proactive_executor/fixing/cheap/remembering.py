"""A fix of ours that the person applied, as an entry of memory."""

import contextlib
import posixpath
import re

from proactive_executor.fixing.cause.output import cleaned, mentions
from proactive_executor.fixing.cheap.diffs import rewrites_in
from proactive_executor.fixing.cheap.precedent import Precedent
from proactive_executor.fixing.failed import Failed
from proactive_executor.tool import Context
from proactive_runtime.errors import ProactiveError
from proactive_schemas import MAX_LINE, Source, derive_id, sendable
from proactive_schemas.memory import FIX, Entry
from proactive_toolkit.entries import detail
from proactive_toolkit.error_line import error_line
from proactive_toolkit.masks.secrets import SECRET, mask
from proactive_toolkit.masks.written import mask_written, without_named
from proactive_toolkit.secret_files import holds_private_key

MAX_PATCH = 20_000
_MAX_PLACES = 8
_IN_ADDRESS = re.compile(r"""(?<=://)[^\s/@]{1,300}(?=@)|(?<=[?&#]\w)\w{0,60}=[^\s"'&]+""")


async def remember(failed: Failed, context: Context, *, patch: str) -> bool:
    """Call it once the person has applied the patch, which is their yes to keeping it.

    Calling it again for the same `context.key` adds nothing. False if nothing was kept: the output
    holds no error, or memory is paused, away, or excludes it.
    """
    output = cleaned(failed.output)
    if not (error := error_line(output)) or len(patch) > MAX_PATCH or holds_private_key(patch):
        return False
    places = (f"{posixpath.basename(each.path)}:{each.line}" for each in mentions(output))
    details = {
        "folder": str(failed.folder),
        "command": failed.command,
        "places": " ".join([*dict.fromkeys(places)][:_MAX_PLACES]),
    }
    entry = Entry(
        id=derive_id("fix", context.key),
        time=context.now,
        kind=FIX,
        title=_masked(f"Fixed `{failed.command}`")[:MAX_LINE],
        text=_masked(f"{error}\n\n{patch}"),
        project=_masked(failed.root.name)[:MAX_LINE] or None,
        sources=(failed.run,) if failed.run else (),
        details={name: _masked(text)[:MAX_LINE] for name, text in details.items() if text},
    )
    with contextlib.suppress(ProactiveError):
        return bool(await context.memory.add([entry]))
    return False


def _masked(text: str) -> str:
    lines = mask_written(_IN_ADDRESS.sub(SECRET, sendable(text))).split("\n")
    is_quoted = re.compile(r"""['"]|\w=\S""").search  # `token = read()` is code, and holds none
    return mask("\n".join(without_named(line) if is_quoted(line) else line for line in lines))


def precedent_in(entry: Entry, when: str, source: Source) -> Precedent:
    error, _, patch = entry.text.partition("\n\n")
    return Precedent(
        error=error,
        command=detail(entry, "command"),
        output="".join(f"{place}: error\n" for place in detail(entry, "places").split()),
        rewrites=tuple(rewrites_in(patch)),
        when=when,
        sources=(source,),
    )
