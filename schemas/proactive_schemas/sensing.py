"""What the sensor says."""

from pydantic import Field

from proactive_schemas.base import Line, Message, Name, Sentence, Text


class Activity(Message):
    """The person began doing something. It lasts until the next activity of the desktop."""

    KIND = "activity"

    source: Name
    """`window`, `web`, `editor`, `afk`, `trace`, `shell`, `calendar`, `phone`, `audio`, `vision`,
    or your own."""
    text: Sentence
    """One plain sentence."""
    app: Line | None = None
    """The application in front."""
    title: Line | None = None
    """The window's or page's title, cleaned and masked."""
    url: Line | None = None
    """The page's address, without fragment or query, search terms excepted."""
    duration: float | None = Field(default=None, ge=0, le=366 * 86_400)
    """Seconds it had lasted when it was reported. On a return, how long the person was away."""
    away: bool | None = None
    """True when the person leaves the desktop, false when they come back."""
    category: Name | None = None
    """`search`, `reading`, `editing`, `terminal`, `call`, `leisure`, `input` (mouse or keys, on
    nothing with a name), or, for what was reduced to its category, `messages`, `sign-in`, `money`,
    `health`, `grades`."""
    query: Line | None = None
    """The search terms, for a search."""
    project: Line | None = None
    """The name of the project being worked on."""
    file: Line | None = None
    """The file being edited, with its folder where the watcher reports it."""
    switches: int | None = Field(default=None, ge=0)
    """Window switches since the previous activity that were too brief to report."""
    details: dict[Name, Line | float | bool] | None = Field(default=None, max_length=32)
    """Facts that only this source has, such as a branch or an exit status."""


DESKTOP_SOURCES = frozenset({"window", "web", "editor", "afk", "trace", "shell"})
"""The sources that fall silent while the person is away."""
AMBIENT_SOURCES = frozenset({"audio", "vision", "phone"})
"""The sources that tell of life beyond the desk."""


class Content(Message):
    """What was in front of the person. Its `cause` is the activity.

    It never travels on a shared bus, and leaves the stream soon after memory has it.
    """

    KIND = "content"

    text: Text
    """The text, masked."""
    form: Name = "page"
    """`page`, `output`, `document`, `selection`, `commit` or `meeting`."""
    title: Line | None = None
    """The page's or meeting's title, the command, the file's name, or the commit's subject."""
    url: Line | None = None
    """The page's address, as in its activity."""
    file: Line | None = None
    """The document's path."""
    project: Line | None = None
    """The name of the project that it belongs to."""
    details: dict[Name, Line | float | bool] | None = Field(default=None, max_length=32)
    """Facts that only this form has, such as an exit status. `app` is where it was seen."""


class Tick(Message):
    """Time has passed without activity. Timers run on these, so a replay is fast and repeatable.

    The first follows 30 seconds without activity. They then thin out to one in two minutes, or one
    in five while the person is away.
    """

    KIND = "tick"
