"""Files that are too big, too deep or endless, each read under a cap on memory."""

import json
import os
import re
import struct
import zipfile
import zlib
from pathlib import Path

import pytest

from tests.limits.readers import FEED, READERS, feed_with, zipped

MIB = 2**20
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
ROOT = "<HealthData>"


def calendar(*lines, times=1):
    """One ordinary event, and then these lines as another, so many times."""
    odd = "\n".join(["BEGIN:VEVENT", "SUMMARY:Odd", *lines, "END:VEVENT\n"])
    usual = "BEGIN:VEVENT\nSUMMARY:Usual\nDTSTART:20260326T090000Z\nEND:VEVENT\n"
    return f"BEGIN:VCALENDAR\n{usual}{odd * times}END:VCALENDAR\n"


def repeating(rule, *lines, start="20260105T090000Z", times=1):
    return calendar(f"DTSTART:{start}", f"RRULE:{rule}", *lines, times=times)


def png(width, height):
    """Only the header is whole, so reading on would find it damaged."""
    header = b"IHDR" + struct.pack("!IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = (
        struct.pack("!I", len(chunk) - 4) + chunk + struct.pack("!I", zlib.crc32(chunk))
        for chunk in (header, b"IDAT")
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def sixty():
    return ",".join(map(str, range(60)))


def zone(rule):
    part = f"DTSTART:16010101T000000\nTZOFFSETFROM:+0100\nTZOFFSETTO:+0100\nRRULE:{rule}"
    block = f"BEGIN:VTIMEZONE\nTZID:Z\nBEGIN:STANDARD\n{part}\nEND:STANDARD\nEND:VTIMEZONE"
    return calendar("DTSTART;TZID=Z:20260326T090000").replace("\n", f"\n{block}\n", 1)


# The reader, what it is given, and what it must say.
HOSTILE = {
    "deep message": ("message", lambda: "[" * 400_000, "nested more than 24"),
    "deep settings": ("settings", lambda: "a = " + "[" * 500_000, "nested more than 32"),
    "deep key": ("settings", lambda: "a." * 400_000 + "a = 1", "nested more than 32"),
    "deep table": ("settings", lambda: "[" + "'a'." * 200_000 + "a]", "nested more than 32"),
    "long number": ("settings", lambda: "a = " + "9" * 500_000, "not valid TOML"),
    "many keys": ("settings", lambda: "".join(f"k{n}=1\n" for n in range(20_000)), "no such"),
    "deep recording": ("export", lambda: "[" * MIB, "nested too deeply"),
    "tiny values": ("export", lambda: "[" * 17_000_000, "lines and values"),
    "routine aliases": ("routine", lambda: LAUGHS, "Aliases are not read"),
    "deep routine": ("routine", lambda: "- " * 100_000, "nested more than 32"),
    "same step": ("routine", lambda: f"steps: [{'a,' * 15_000}]", "more than 500 steps"),
    "threads": (
        "routine",
        lambda: "steps:\n" + "- threads: {t: [{threads: {u: a}}]}\n" * 490,
        "more than 2,000 steps, phases",
    ),
    "vast pattern": ("routine", lambda: "steps: {do: a, seen: '(a{999}){999}'}", "multiply"),
    "slow pattern": ("seen", lambda: "steps: {do: a, seen: '^(a|aa)+$'}", "read: 0"),
    "deep checklist": ("checklist", lambda: "> " * 100_000, "no steps"),
    "deep graph": ("task graph", lambda: "[" * 200_000, "nested too deeply"),
    "long edge": ("task graph", lambda: "9" * 200_000, "too long"),
    "scene aliases": ("scenes", lambda: LAUGHS, "line 2: Aliases are not read"),
    "deep scenes": ("scenes", lambda: "[" * MIB, "nested more than 32"),
    "deep rows": ("reward rows", lambda: "[" * MIB, "too large a value"),
    "deep calendar": ("calendar", lambda: calendar("BEGIN:X\n" * 5000), "nested more than 8"),
    "unended": ("calendar", lambda: "BEGIN:VCALENDAR\n" * 200_000, "cut off"),
    "many lines": ("calendar", lambda: calendar("A:\n" * MIB), "1,000,000 lines"),
    "long line": ("calendar", lambda: calendar("A:" + "a" * 5 * MIB), "line of over"),
    "restless zone": ("calendar", lambda: zone("FREQ=SECONDLY"), "no yearly rule"),
    "yearly in name": ("calendar", lambda: zone(f"FREQ=YEARLY;BYSECOND={sixty()}"), "no yearly"),
    "no summer": ("calendar", lambda: zone("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"), "no date"),
    "every second": (
        "calendar",
        lambda: repeating(f"FREQ=DAILY;BYMINUTE={sixty()};BYSECOND={sixty()}"),
        "Usual.*more often than hourly",
    ),
    "since the year 2": (
        "calendar",
        lambda: repeating("FREQ=HOURLY", start="00020101T000000Z"),
        "Usual.*repeated more than 250,000",
    ),
    "30 February": (
        "calendar",
        lambda: repeating("FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30;COUNT=2"),
        "Usual.*fits no date",
    ),
    "never that day": (
        "calendar",
        lambda: repeating("FREQ=DAILY;INTERVAL=7;BYDAY=TU"),
        "Usual.*fits no date",
    ),
    "never over": (
        "calendar",
        lambda: repeating("FREQ=HOURLY", "DURATION:P9999D", start="20000101T000000Z"),
        "Usual.*more than 366 days",
    ),
    "endless table row": ("health sheet", lambda: "a," * 2 * MIB, "row of over 100,000"),
    "quoted row": ("health sheet", lambda: "Date,Steps\n" + '"\n",' * MIB, "row of over 100,000"),
    "wide table": ("health sheet", lambda: "Date" + ",a" * 9999 + "\n1,1" * 9999, "500 columns"),
    "deep export": ("health export", lambda: ROOT + "<a>" * MIB, "nested more than 32"),
    "endless tag": ("health export", lambda: ROOT + '<a b="' + "c" * 9 * MIB, "tag of over 1 MiB"),
    "entities": (
        "health export",
        lambda: f'<!DOCTYPE a [<!ENTITY b "c">]>{ROOT}&b;</HealthData>',
        "undefined entity",
    ),
    "zipped export": ("health export", lambda: zipped({"e.xml": b" " * 20 * MIB}), "200 times"),
    "bzip2": ("health export", lambda: zipped({"e.xml": ROOT}, zipfile.ZIP_BZIP2), "unusual"),
    "zipped table": ("feed", lambda: feed_with(stops=b"\n" * 20 * MIB), "200 times"),
    "every second, for weeks": (
        "feed",
        lambda: feed_with(frequencies=FEED["frequencies"] + "shuttle,99:00,999:00,1\n" * 99),
        "200,000 departures",
    ),
    "vast picture": ("picture", lambda: png(9000, 9000), "64 megapixels"),
    "vaster picture": ("picture", lambda: png(10**5, 10**5), "64 megapixels"),
    "deep reply": ("model reply", lambda: '{"offers":' + "[" * 99_000, "read: None"),
    "unclosed replies": ("model reply", lambda: '{"a":' * 19_000 + "}", "read: None"),
}
OVERSIZE = {name: reader.file_name for name, reader in READERS.items()}
OVERSIZE |= {"picture": "p.webp", "classifier": "c.onnx"}
NOT_FILES = {"message", "model reply", "shell record", "reference", "timetable"}


def test_the_cap_holds(capped):
    assert capped("hoard", "", mib=64) == "crashed: MemoryError()"
    assert capped("hoard", "", mib=160).startswith("read")


@pytest.mark.parametrize("name", sorted(OVERSIZE.keys() - NOT_FILES))
def test_a_file_over_the_limit_is_refused_unread(capped, tmp_path, name):
    path = tmp_path / OVERSIZE[name]
    path.write_text(READERS[name].sample if name in READERS else "")
    os.truncate(path, 5 * 2**30)  # sparse, so it takes no room
    outcome = capped(name, path, mib=24)
    assert re.match(r"refused: .* over .*\d [MG]iB", outcome), outcome


@pytest.mark.parametrize("name", ["settings", "calendar"])
def test_a_file_that_never_ends_is_refused(capped, name):
    assert re.match(r"refused: .* over .*\d MiB", capped(name, Path("/dev/zero"), mib=64))


@pytest.mark.parametrize("case", HOSTILE)
def test_a_small_file_cannot_take_much_memory_or_time(capped, tmp_path, case):
    name, make, said = HOSTILE[case]
    path = tmp_path / OVERSIZE.get(name, "file.yaml")
    content = make()
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    outcome = capped(name, path, mib=80)
    assert not outcome.startswith("crashed")
    assert re.search(said, outcome), outcome


def test_the_repeats_of_a_whole_calendar_are_limited(capped, tmp_path):
    path = tmp_path / "c.ics"
    path.write_text(repeating("FREQ=HOURLY;BYMONTH=2;BYMONTHDAY=30", times=1000))
    assert "5,000,000 repeats to count" in capped("calendar", path, mib=80)


def test_old_and_rare_repeats_are_still_read(tmp_path):
    path = tmp_path / "c.ics"
    path.write_text(
        repeating("FREQ=YEARLY", start="16040327T090000Z", times=3)
        + repeating("FREQ=DAILY;BYHOUR=9;BYDAY=MO", start="19700105T090000Z")
        + repeating("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=29;BYDAY=TU", start="20000229T090000Z")
    )
    agenda = READERS["calendar"].read(path)
    assert agenda.problems == []
    assert [event.start.day for event in agenda.events] == [26, 27, 30]


@pytest.mark.parametrize(
    "rule",
    [
        "FREQ=YEARLY;BYMINUTE=0;BYHOUR=3;BYDAY=-1SU;BYMONTH=10",
        "FREQ=YEARLY;INTERVAL=1;BYMONTH=3;BYDAY=SU;BYSETPOS=-1;WKST=MO",
        "FREQ=YEARLY;BYMONTH=4;BYDAY=FR;BYMONTHDAY=23,24,25,26,27,28,29;UNTIL=20300101T000000Z",
    ],
)
def test_time_zones_as_calendar_programs_write_them_are_read(tmp_path, rule):
    (tmp_path / "c.ics").write_text(zone(rule))
    agenda = READERS["calendar"].read(tmp_path / "c.ics")
    assert ([event.start.hour for event in agenda.events], agenda.problems) == ([9, 10], [])


def test_a_recording_of_bad_entries_is_complained_of_briefly(tmp_path, capsys):
    path = tmp_path / "tap.jsonl"
    path.write_text(READERS["tap"].sample + f"{json.dumps({'a': 1})}\n" * 500)
    assert READERS["tap"].read(path)
    said = "".join(capsys.readouterr())
    assert re.search(r"count\S*=\S*480", said)
    assert said.count("Skipped") == 21
