"""A module's Python interface, a line for each function, class and method."""

import importlib
import inspect

PUBLIC = """
    proactive_schemas proactive_schemas.memory proactive_schemas.memory_requests
    proactive_agent.proposer proactive_agent.skill proactive_agent.deed proactive_agent.journal
    proactive_executor.tool proactive_sensor.privacy proactive_sensor.playback
    proactive_runtime.bus proactive_runtime.consumer proactive_runtime.state
    proactive_runtime.settings proactive_runtime.home proactive_runtime.errors
    proactive_toolkit.memory_client proactive_toolkit.web proactive_toolkit.model
    proactive_toolkit.encoder proactive_toolkit.classifier proactive_toolkit.markdown
    proactive_gym.simulation.env
""".split()  # noqa: SIM905
"""The modules that the manual calls public. In 0.1.0 every module was."""
_MARKS = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}


def arguments(thing):
    """As in `a b= ;c= **d`: `=` has a default, and `;` is by keyword only."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return ""
    return " ".join(
        _MARKS.get(each.kind, ";" if each.kind == each.KEYWORD_ONLY else "")
        + each.name
        + ("" if each.default is each.empty else "=")
        for each in parameters
    )


def lines_of(name):
    module = importlib.import_module(name)
    exported = getattr(module, "__all__", ())
    for label, thing in sorted(vars(module).items()):
        own = getattr(thing, "__module__", None) == name and getattr(thing, "__name__", "") == label
        if not label.isidentifier():  # pydantic leaves names such as `Request[Any]` behind
            continue
        if label.startswith("_") or not (own or label in exported or label == "command"):
            continue
        yield f"{name} {label} {arguments(thing) if own else ''}".strip()
        for member in sorted(vars(thing)) if own and inspect.isclass(thing) else ():
            if not member.startswith(("_", "model_")):
                method = getattr(thing, member, None)
                shown = arguments(method) if inspect.isroutine(method) else ""
                yield f"{name} {label}.{member} {shown}".strip()
