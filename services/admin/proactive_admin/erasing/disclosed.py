"""Taking forgotten entries out of the record of what MCP clients were given."""

from collections.abc import Iterator, Sequence, Set

from proactive_admin.erasing.files import Erasure
from proactive_admin.erasing.places import MCP_CALL, personal_files
from proactive_runtime.home import Home
from proactive_toolkit.disclosures import read_disclosure


def without_ids(
    home: Home, user: str, ids: Set[str], going: Sequence[Erasure]
) -> Iterator[Erasure]:
    """The call stays, with a count: its client may still have what has been forgotten here."""
    gone = {erasure.path for erasure in going}
    for what, path in personal_files(home, user):
        call = read_disclosure(path) if what == MCP_CALL and path not in gone else None
        if call and not ids.isdisjoint(call.ids):
            kept = tuple(id for id in call.ids if id not in ids)
            call.ids, call.forgotten = kept, call.forgotten + len(call.ids) - len(kept)
            rest = call.model_dump_json().encode()
            yield Erasure("MCP record entry", path, rest, call.label, keeps_time=True)
