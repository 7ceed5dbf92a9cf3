"""Endpoint addresses as people type them."""

import ipaddress
import re
from urllib.parse import urlsplit, urlunsplit


def is_loopback(url: str) -> bool:
    """Whether the address is this machine's, judged without a look-up."""
    try:
        host = urlsplit(url).hostname or ""
        if host.rstrip(".") == "localhost":
            return True
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    # Servers print 0.0.0.0 as their address, and people paste it.
    return address.is_loopback or address.is_unspecified


def with_scheme(text: str) -> str:
    """Plain HTTP is assumed only on this machine or with a port, as local servers have."""
    if "://" in text:
        return text
    plain = is_loopback(f"//{text}") or re.search(r":(?!443\b)\d+(/|$)", text)
    return f"http://{text}" if plain else f"https://{text}"


def base_urls(url: str) -> list[str]:
    """Where the API may be, likeliest first. People leave out `/v1`, or paste a whole route."""
    parts = urlsplit(url)
    path = re.sub(r"/(chat/completions|completions|models)$", "", parts.path.rstrip("/"))
    paths = [path] if re.search(r"/v\d", path) else [f"{path}/v1", path, "/v1"]
    return [urlunsplit(parts._replace(path=path, fragment="")) for path in dict.fromkeys(paths)]


def without_credentials(url: str) -> str:
    parts = urlsplit(url)
    return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], parts.path, "", ""))
