"""Erasing all that is due: the orders that wait, and what retention no longer allows.

The janitor runs this as a child, with `--sweep` for retention too.
"""

import sys
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime

from proactive_admin.erasing import janitor, retention
from proactive_admin.erasing.forgetting import Forgetting
from proactive_admin.erasing.former_users import former_users, only_in_memory
from proactive_admin.erasing.reach import holding, on_data
from proactive_admin.erasing.remains import remains
from proactive_admin.erasing.tally import in_words
from proactive_runtime.bus import Bus
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.process.lifetime import die_with_parent
from proactive_runtime.settings import Settings
from proactive_schemas import Control


async def erase_due(
    bus: Bus,
    settings: Settings,
    home: Home,
    say: Callable[[str], None],
    *,
    order: Control | None = None,
    sweep: bool = False,
) -> None:
    """A new `order` joins those that wait."""
    async with holding(janitor.erasing_lock(home)), former_users(bus, settings, home) as former:
        work = Forgetting(bus, settings, home, former)
        if order:
            await work.give(order)
        done = 0
        for each in [*work.former, work]:  # a former user's order was cut short before the change
            for sequence, waiting in (await each.orders()).items():
                say(f"Erased {in_words(await each.carry_out(sequence, waiting))}.")
                done += 1
        if order:
            say("\n".join(remains(order, await work.history.steering(), settings, home)))
        elif sweep:
            now, counts = datetime.now(UTC), Counter[str]()
            for its_bus, its_settings in [(bus, settings), *former]:
                counts += await retention.sweep(its_bus, its_settings, home, now)
            for user in only_in_memory(settings, home, former):
                counts += await retention.sweep_memory(settings, home, user, now)
            janitor.sweep_stamp(home).touch()
            say(f"Retention erased {in_words(counts)}.")
        elif not done:
            say("Nothing was waiting to be erased.")


async def _unattended(bus: Bus, settings: Settings, home: Home) -> bool:
    await erase_due(bus, settings, home, lambda _: None, sweep="--sweep" in sys.argv)
    return True


if __name__ == "__main__":
    die_with_parent()
    try:
        sys.exit(0 if on_data(_unattended) else 1)
    except (ProactiveError, OSError) as error:
        sys.exit(f"Erasing has to wait: {error}")
