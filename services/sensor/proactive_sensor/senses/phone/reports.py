"""What a phone may send as fields, and the activity that each becomes."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from proactive_schemas import Activity
from proactive_sensor.windows.titles import plain
from proactive_toolkit import position

MAX_WORDS = 1000


def _decimal_point(value: object) -> object:
    """Automation apps write numbers as the phone's language does."""
    return value.replace(",", ".") if isinstance(value, str) else value


def _one_line(text: str) -> str:
    return " ".join(plain(text).split())[:MAX_WORDS]


Words = Annotated[str, AfterValidator(_one_line)]
Degrees = Annotated[float, BeforeValidator(_decimal_point)]


class Report(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            return fields
        return {name.lower(): value for name, value in fields.items() if value not in ("", None)}

    def activity(self) -> Activity:
        raise NotImplementedError


class Notification(Report):
    """It needs `title` or `text`. One from a messenger or a bank is reduced to its kind."""

    app: Words = ""
    """The app that raised it."""
    title: Words = ""
    text: Words = ""

    @model_validator(mode="after")
    def _says_something(self) -> "Notification":
        if not (self.title or self.text):
            raise ValueError("give `title` or `text`")
        return self

    def activity(self) -> Activity:
        words = ": ".join(filter(None, (self.title, self.text)))
        sender = f" from {self.app}" if self.app else ""
        return Activity(
            source="phone",
            text=f"Notification{sender}: “{words}”",
            app=self.app or None,
            title=words,
            details={"event": "notification"},
        )


class Location(Report):
    """It needs `place`, or a position, which is rounded to about 100 m.

    For `tools.location_minutes` it takes the place of `tools.place` in forecasts, routes and
    departures. A bare "Home" or "Work" leaves that setting in force.
    """

    place: Words = ""
    """A name or an address."""
    latitude: Degrees | None = Field(default=None, ge=-90, le=90)
    longitude: Degrees | None = Field(default=None, ge=-180, le=180)

    @model_validator(mode="after")
    def _is_somewhere(self) -> "Location":
        if not (self.place or self._point):
            raise ValueError("give `place`, or both `latitude` and `longitude`")
        return self

    @property
    def _point(self) -> dict[str, float]:
        """To about a hundred metres."""
        if self.latitude is None or self.longitude is None:
            return {}
        return {"latitude": round(self.latitude, 3), "longitude": round(self.longitude, 3)}

    def activity(self) -> Activity:
        where = self.place or ", ".join(map(str, self._point.values()))
        details = {"event": "location", **self._point}
        return Activity(source="phone", text=position.sentence(where), title=where, details=details)


class Reading(Report):
    """Posted to `health`. Only its kind is kept, unless "health" is out of `privacy.reduce`."""

    name: Words
    """What was measured, such as "heart rate"."""
    value: Words
    """As the device shows it: 72, 120/80 or 6 h 10 min."""
    unit: Words = ""

    def activity(self) -> Activity:
        words = f"{self.name.replace('_', ' ')} {self.value} {self.unit}".strip()
        return Activity(
            source="phone",
            text=f"Health reading: {words}",
            title=words,
            category="health",
            details={"event": "health"},
        )


REPORTS: dict[str, type[Report]] = {
    "notification": Notification,
    "location": Location,
    "health": Reading,
}
