"""A small data folder of our own writing, with labels that follow a plain rule."""

import json

TOPICS = ["csv parsing", "docker volumes", "essay outlines", "citation styles"]
START = 1_700_000_000


def events_of(number, topic):
    texts = [
        "The user moves the mouse.",
        f"The user searches for 'how to fix {topic}'.",
        "The user switches to another application.",
        f"The user searches for '{topic} error'.",
    ]
    return [
        {"time": str(START + 10_000 * number + 30 * at), "event": text}
        for at, text in enumerate(texts)
    ]


def rows_of(number, topic):
    """Help is needed at a search, and only the offer about its topic is welcome then."""
    events = events_of(number, topic)
    for length in range(1, len(events) + 1):
        needed = length % 2 == 0
        for task, valid in (f"Explain {topic}", needed), ("Keep going", False), (None, not needed):
            yield {
                "obs": events[:length],
                "pred_task": task,
                "valid": valid,
                "help_needed": needed,
                "annotation": [valid, valid, False],
            }


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def write_data(folder):
    root = folder / "proactivebench"
    rows = [row for number, topic in enumerate(TOPICS) for row in rows_of(number, topic)]
    write_rows(root / "reward_data" / "test_data.jsonl", rows[::5])
    del rows[::5]
    write_rows(root / "reward_data" / "train_data.jsonl", rows)
    for number, name in (0, "code_1"), (2, "writing_1"):
        steps = [{"observation": event} for event in events_of(number, TOPICS[number])]
        write_rows(root / "test_data" / f"{name}.json", [steps])
    return folder
