import select
import socket

import pytest

from proactive_executor.job import fingerprint
from proactive_executor.service import serve
from proactive_schemas import Confirm, Decision, Result
from tests.executor.person import accept, answer, offer, revise, statuses
from tests.fakes.model import FakeModel


def rename(old, new):
    return "rename_file", {"path": old, "new_name": new}


@pytest.fixture
def names(folder):
    for name in ("a.txt", "b.txt"):
        (folder / name).write_text(f"Private words of {name}")
    return lambda: sorted(path.name for path in folder.iterdir())


@pytest.fixture
def start(run_service, folder, names):
    def start(model="none", **executor):
        executor |= {"folders": [folder], "allowed_hosts": ["127.0.0.1"]}
        return run_service(serve, model={"base_url": model}, executor=executor)

    return start


async def test_one_step_is_declined_and_another_confirmed(bus, seen, start, names, folder):
    await start()
    plan = await accept(bus, offer(rename("a.txt", "x.txt"), rename("b.txt", "y.txt")))
    first = await seen.wait(Confirm, step=0)
    assert first.args == {"path": str(folder / "a.txt"), "new_name": "x.txt"}
    await answer(bus, first, granted=False)
    await answer(bus, first)
    second = await seen.wait(Confirm, step=1)
    await seen.settle("executor")
    assert names() == ["a.txt", "b.txt"]
    await answer(bus, second)
    assert statuses(await seen.wait(Result)) == ["declined", "done"]
    assert names() == ["a.txt", "y.txt"]

    (folder / "y.txt").rename(folder / "b.txt")
    await answer(bus, second)
    await accept(bus, plan)
    await revise(bus, plan, "do it again")
    await seen.settle("executor")
    assert (names(), len(seen.all(Confirm)), len(seen.all(Result))) == (["a.txt", "b.txt"], 2, 2)


async def test_a_consent_to_other_arguments_is_void(bus, seen, start, names):
    await start()
    await accept(bus, offer(rename("a.txt", "x.txt")))
    confirm = await seen.wait(Confirm)
    other = fingerprint(confirm.tool, confirm.args | {"new_name": "z.txt"})
    await answer(bus, confirm, args_hash=other)
    await seen.wait(Decision, code="consent_void")
    again = await seen.wait(Confirm, count=2)
    assert (names(), again.args) == (["a.txt", "b.txt"], confirm.args)
    await answer(bus, again)
    await seen.wait(Result, ok=True)
    assert names() == ["b.txt", "x.txt"]


async def test_arguments_changed_by_a_revision_void_the_earlier_consent(bus, seen, start, names):
    with FakeModel("first.txt", "second.txt") as model:
        await start(model.url)
        plan = offer(("write", {"instruction": "A name"}), rename("a.txt", "$RESULT(write.text)"))
        await accept(bus, plan)
        await revise(bus, plan, "another name")
        await seen.wait(Confirm, count=2)
    old, new = seen.all(Confirm)
    await answer(bus, old)
    await seen.settle("executor")
    assert names() == ["a.txt", "b.txt"]
    await answer(bus, new)
    await seen.wait(Result, ok=True)
    assert names() == ["b.txt", "second.txt"]


async def test_a_waiting_plan_blocks_nothing_and_outlasts_a_restart(
    bus, seen, start, names, run_service
):
    first = await start()
    waiting = await accept(bus, offer(rename("a.txt", "x.txt")))
    note = await accept(bus, offer(("save_note", {"text": "Meanwhile"})))
    await seen.wait(Result, offer_id=note.id)
    await seen.settle("executor")
    await run_service.stop(first)
    await start()
    await answer(bus, await seen.wait(Confirm))
    await seen.wait(Result, offer_id=waiting.id, ok=True)
    assert names() == ["b.txt", "x.txt"]


async def test_an_unanswered_step_expires_and_a_late_consent_does_nothing(bus, seen, start, names):
    await start(confirm_minutes=0.001)
    await accept(bus, offer(rename("a.txt", "x.txt"), rename("b.txt", "y.txt")))
    result = await seen.wait(Result)
    assert statuses(result) == ["declined", "skipped"]
    assert "time for confirming it ran out" in result.text
    await answer(bus, seen.all(Confirm)[0])
    await seen.wait(Decision, code="consent_void")
    assert names() == ["a.txt", "b.txt"]


async def test_a_file_swapped_for_a_link_after_the_question_is_left_alone(bus, seen, start, folder):
    await start()
    await accept(bus, offer(rename("a.txt", "x.txt")))
    confirm = await seen.wait(Confirm)
    (folder / "a.txt").unlink()
    (folder / "a.txt").symlink_to(folder / "b.txt")
    await answer(bus, confirm)
    assert "leads to another file" in (await seen.wait(Result, ok=False)).text


async def test_sending_a_file_text_in_a_network_read_needs_consent(bus, seen, start, site):
    await start()
    url = site.add("/?q=$RESULT(read_file.content)")
    await accept(bus, offer(("read_file", {"path": "a.txt"}), ("read_pages", {"urls": [url]})))
    confirm = await seen.wait(Confirm, tool="read_pages")
    assert "Private words of a.txt" in confirm.args["urls"][0]
    assert site.requests == []
    assert confirm.title == "Fetches the listed pages from their sites, without your cookies."


async def test_a_revision_does_not_repeat_or_misreport_a_confirmed_read(bus, seen, start, site):
    await start()
    url = f"http://127.0.0.1:{site.port}/absent?q=$RESULT(save_note.text)"
    plan = await accept(bus, offer(("save_note", {"text": "a"}), ("read_pages", {"urls": [url]})))
    await answer(bus, await seen.wait(Confirm))
    await revise(bus, plan, "again")
    await seen.settle("executor")
    assert [statuses(result) for result in seen.all(Result)] == [["done", "failed"]] * 2
    assert (len(seen.all(Confirm)), len(site.requests)) == (1, 1)


async def test_consent_to_a_draft_sends_no_mail_once_an_account_is_set(bus, seen, run_service):
    first = await run_service(serve)
    mail = {"receiver": "you@example.org", "subject": "Notes", "content": "Hello"}
    await accept(bus, offer(("send_email", mail)))
    confirm = await seen.wait(Confirm, title="Save this e-mail as a draft")
    await seen.settle("executor")
    await run_service.stop(first)
    with socket.create_server(("127.0.0.1", 0)) as post:
        account = {"host": "127.0.0.1", "port": post.getsockname()[1], "sender": "me@example.org"}
        await run_service(serve, tools={"online": False, "mail": account})
        await answer(bus, confirm)
        assert "settings have changed" in (await seen.wait(Result, ok=False)).text
        assert select.select([post], [], [], 0)[0] == [], "nothing connected"
