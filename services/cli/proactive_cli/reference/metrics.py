"""metrics.md: every Prometheus metric that the source declares."""

import ast
from collections.abc import Iterator

from proactive_cli.reference.markdown import page, table
from proactive_cli.reference.source import PACKAGES, Module

_OPENING = """\
Each service serves these in Prometheus's text format, at the address that the \
[`metrics` settings](settings.md#metrics) give. No label holds a person's name or text."""

_TYPES = {
    "Counter": "counter",
    "CounterMetricFamily": "counter",
    "Gauge": "gauge",
    "Histogram": "histogram",
}


def text() -> str:
    modules = (module for package in PACKAGES for module in Module(package).walk())
    rows = (row for each in modules if "prometheus_client" in each.text for row in _declared(each))
    head = ("Metric", "Type", "Service", "Labels", "Meaning")
    return page("Metrics", [_OPENING, table(head, sorted(rows))])


def _declared(module: Module) -> Iterator[tuple[str, ...]]:
    package = module.name.partition(".")[0].removeprefix("proactive_")
    service = "any" if package in ("runtime", "toolkit") else package
    for node in ast.walk(module.tree):
        match node:
            case ast.Call(ast.Name(maker), [ast.Constant(str(name)), meaning, *rest], keywords) if (
                maker in _TYPES
            ):
                if _TYPES[maker] == "counter":  # as the library names it
                    name = name.removesuffix("_total") + "_total"
                given = rest[:1] + [k.value for k in keywords if k.arg in ("labels", "labelnames")]
                labels = ", ".join(f"`{n}`" for each in given for n in module.evaluate(each))
                said = module.evaluate(meaning).rstrip(".")
                yield f"`{name}`", _TYPES[maker], service, labels, said
