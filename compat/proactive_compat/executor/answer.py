"""Succeeded by the versions that `proactive_executor.tasks` makes of a result."""

from proactive_executor.answer import framed, work_as_it_stands
from proactive_executor.job import Job
from proactive_executor.tool import Context


async def write_answer(job: Job, context: Context) -> str:
    return framed(job, (await work_as_it_stands(job, context)).work, context)
