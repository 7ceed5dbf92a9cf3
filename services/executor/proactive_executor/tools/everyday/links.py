"""Tools with no open service behind them. Each returns a link, and says so.

The links are templates in `[tools.links]`. A ride's app may ask for the addresses again.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit

from pydantic import Field

from proactive_executor.tool import Arguments, Context, Output, Tool
from proactive_executor.tools.everyday.places import means_here
from proactive_executor.tools.everyday.words import Words
from proactive_runtime.settings import Settings
from proactive_runtime.settings.tools import LinkSettings
from proactive_toolkit.markdown import link
from proactive_toolkit.when import parse_when


class Ride(Arguments):
    current_location: str = Field(default="", max_length=300)
    """Where to be picked up. Left out, the app finds you."""
    destination: Words
    """Where to go."""


class Search(Arguments):
    query: Words
    """What to look for."""


class Product(Arguments):
    product_name: Words
    """The product."""


class Stock(Arguments):
    stock_code: Words
    """The ticker symbol, such as AAPL."""
    date: str = "today"
    """The trading day."""


@dataclass(frozen=True)
class LinkTool(Tool[Any]):
    name: str
    arguments: type[Arguments]
    template: Callable[[LinkSettings], str]
    label: str
    description: str
    caveat: str
    effect = "local"

    def discloses(self, settings: Settings) -> str:
        host = urlsplit(self.template(settings.tools.links)).hostname
        return f"Builds a link to {host}. Nothing is sent until you open it."

    async def run(self, args: Arguments, context: Context) -> Output:
        values = args.model_dump()
        if "date" in values:
            values["date"] = str(parse_when(values["date"] or "today", context.now).days[0])
        if means_here(values.get("current_location", "")):
            values["current_location"] = ""
        url = _filled(self.template(context.settings.tools.links), values)
        text = f"{link(self.label.format(**values), url)}\n\nThis is only a link: {self.caveat}."
        return Output(text=text, fields={"url": url})


def _filled(template: str, values: dict[str, str]) -> str:
    for name, value in values.items():
        if not value:
            template = re.sub(rf"&[^&=]+=\{{{name}\}}", "", template)
        template = template.replace(f"{{{name}}}", quote(value, safe=""))
    return template


LINK_TOOLS = [
    LinkTool(
        "book_uber",
        Ride,
        lambda links: links.ride,
        "Open a ride to {destination}",
        "Return a link that opens a ride request. It books nothing.",
        "no ride is booked, and the app shows the fare",
    ),
    LinkTool(
        "search_rednote",
        Search,
        lambda links: links.rednote,
        "Search Rednote for {query}",
        "Return a link to a search on Rednote.",
        "no posts were read",
    ),
    LinkTool(
        "get_online_product_price",
        Product,
        lambda links: links.prices,
        "Compare prices for {product_name}",
        "Return a link to a shopping search for a product.",
        "no price was looked up",
    ),
    LinkTool(
        "query_stock",
        Stock,
        lambda links: links.stock,
        "See the price of {stock_code} on {date}",
        "Return a link to a share's price history.",
        "no price was looked up",
    ),
]
