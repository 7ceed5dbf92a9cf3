"""What the extension sends."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from proactive_schemas import MAX_LINE, MAX_TEXT
from proactive_sensor.watchers.buckets import MAX_FIELD
from proactive_sensor.watchers.sight import Sight
from proactive_sensor.watchers.tab_watcher import Presence

Word = Annotated[str, Field(min_length=1, max_length=100)]


class Hello(BaseModel):
    challenge: Word
    """Random, and new each time."""


class _OfPage(BaseModel):
    browser: Word
    url: str = Field(default="", max_length=MAX_FIELD)
    title: str = Field(default="", max_length=MAX_FIELD)

    @property
    def sight(self) -> Sight:
        return Sight(app=self.browser, url=self.url, page=self.title)


class Front(_OfPage):
    """The tab in front, with `browser`, and with `url` and `title` unless it may not be told."""

    profile: Word
    """Tells apart the browsers and profiles that run at once."""
    presence: Presence
    visit: Word | None = None
    """New for each page that comes to the front. None while the browser is not in front."""
    password: bool = False
    """The page has a password field, which takes back what was reported of this visit."""


class Text(_OfPage):
    """A page's main text or its selection, with `browser`, `url` and `title`."""

    form: Literal["page", "selection"]
    text: str = Field(max_length=MAX_TEXT + MAX_LINE)
