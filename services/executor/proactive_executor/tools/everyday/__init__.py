"""Everyday tools, under the names and arguments that ContextAgent gave them."""

from proactive_executor.tools.everyday.calendars import AddMeeting, AddToAgenda, CheckAgenda
from proactive_executor.tools.everyday.clock import CurrentDatetime, SetTimer
from proactive_executor.tools.everyday.mail import SendEmail

TOOLS = [CurrentDatetime, CheckAgenda, AddToAgenda, AddMeeting, SendEmail, SetTimer]
