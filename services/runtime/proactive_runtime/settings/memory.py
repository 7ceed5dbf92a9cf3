"""What may be seen beyond titles, and how long it is remembered."""

from pydantic import Field

from proactive_runtime.settings.section import Section, UserPath


class ContentSettings(Section):
    pages: bool = False
    """Follow the tab in front, and keep the text of pages you read. See `proactive browser`."""
    fetch_pages: bool = False
    """Without the extension, fetch the public pages that you visit, without cookies."""
    output: bool = False
    """Keep the output of commands that fail. It needs the shell's hook."""
    documents: bool = False
    """Keep the text of files that you edit or read, within `folders`."""
    commits: bool = False
    """Keep your own commits in the repositories within `folders`."""
    meetings: bool = False
    """Keep the agenda and attendees of meetings, from the calendars in `[tools.calendar]`."""
    folders: tuple[UserPath, ...] = Field(default=(), max_length=200)
    """The folders whose documents and commits may be kept, and that may be read to prepare."""
    remote_model: bool = False
    """Let a language model that is not on this machine read content, and what is made of it."""
    phone: bool = False
    """Push previews and results that were made from content to your phone. Off, only titles."""
    shared_bus: bool = False
    """Let offers and results quote content on a shared bus. Off, they rest on titles alone."""


class MemorySettings(Section):
    days: float | None = Field(default=None, gt=0, le=3650)
    """How long to remember. Unset, 183 days; but `retention.activity_days` where you have set that,
    and in a home that release 0.1.0 has used."""
    max_mib: float = Field(default=1024, ge=1, le=65_536)
    """The most to keep. Above it the oldest goes first."""
