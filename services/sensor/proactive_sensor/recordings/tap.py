"""What `proactive tap --json` printed."""

from proactive_schemas import Activity


def is_tapped(entry: object) -> bool:
    return isinstance(entry, dict) and "subject" in entry and "data" in entry


def read_tapped(entry: object) -> Activity | None:
    """None for the other kinds of message, which the services will produce afresh."""
    if not isinstance(entry, dict) or not is_tapped(entry):
        raise ValueError("it has no `subject` and `data`")
    if not str(entry["subject"]).startswith("proactive.activity."):
        return None
    if not isinstance(entry["data"], dict) or not entry["data"].get("time"):
        raise ValueError("its `data` has no `time`")
    return Activity.model_validate(entry["data"])
