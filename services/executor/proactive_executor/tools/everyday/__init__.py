"""Everyday tools, under the names and arguments that ContextAgent gave them."""

from proactive_executor.tools.everyday.calendars import AddMeeting, AddToAgenda, CheckAgenda
from proactive_executor.tools.everyday.clock import CurrentDatetime, SetTimer
from proactive_executor.tools.everyday.health.tool import HealthData
from proactive_executor.tools.everyday.links import LINK_TOOLS
from proactive_executor.tools.everyday.mail import SendEmail
from proactive_executor.tools.everyday.maps import CurrentPosition, Route
from proactive_executor.tools.everyday.music import PlayMusic
from proactive_executor.tools.everyday.reference import MedlinePlus, WebSearch, Wikipedia
from proactive_executor.tools.everyday.transit.tool import BusSchedule
from proactive_executor.tools.everyday.vision import Vision
from proactive_executor.tools.everyday.weather import Weather

TOOLS = [
    CurrentDatetime(),
    SetTimer(),
    CheckAgenda(),
    AddToAgenda(),
    AddMeeting(),
    SendEmail(),
    CurrentPosition(),
    Weather(),
    Route(),
    BusSchedule(),
    Wikipedia(),
    WebSearch(),
    MedlinePlus(),
    HealthData(),
    PlayMusic(),
    Vision(),
    *LINK_TOOLS,
]
