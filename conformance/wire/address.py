"""A base URL, from whatever the user typed or pasted."""

import ipaddress
import re
from collections.abc import Collection
from dataclasses import dataclass, field

import httpx

from conformance.core.errors import InputError

_NEARBY_HOST = re.compile(r"[^.]+|[\d.]+|.*\.(local|localhost|internal|lan)")


@dataclass(frozen=True)
class Address:
    bases: tuple[str, ...]
    """The base URLs that the text can mean, likeliest first; none holds credentials."""
    login: tuple[str, str] | None = field(repr=False)
    query: str = field(repr=False)


def parse_address(text: str, routes: Collection[str] = ()) -> Address:
    """`routes` are the paths below a base URL, which a user may have pasted along with it."""
    text = text.strip().strip("\ufeff")
    text = re.sub(r"^(https?):/(?!/)", r"\1://", text, flags=re.I)
    text = re.sub(r"^:?(\d{1,5})(?=/|$)", r"localhost:\1", text)
    try:
        url = httpx.URL(text if "://" in text else f"http://{text}")
    except (httpx.InvalidURL, ValueError):
        # Neither the text nor httpx's message is shown: either may hold a password.
        raise InputError("the endpoint is not a URL; it should look like http://localhost:8080/v1") from None
    if (
        url.scheme not in ("http", "https")
        or not url.host
        or "%" in url.host
        or not 0 < (url.port or 80) < 65536
    ):
        raise InputError(
            "the endpoint should look like http://localhost:8080/v1: http or https, a host, a valid port"
        )
    # With no scheme, a public name gets TLS, so that the key is not sent in the clear.
    if "://" not in text and (url.port == 443 or not (url.port or _NEARBY_HOST.fullmatch(url.host))):
        url = url.copy_with(scheme="https")
    typed = re.sub("/+", "/", url.raw_path.partition(b"?")[0].decode()).rstrip("/")
    pasted = [route for route in (*routes, "/completions", "/models") if typed.lower().endswith(route)]
    path = typed[: -max(map(len, pasted))] if pasted else typed
    paths = [path, path.lower()] if typed else ["/v1", ""]
    if not path.lower().endswith("/v1"):
        paths.append(f"{path}/v1")
    origin = f"{url.scheme}://{url.netloc.decode()}"
    login = (url.username, url.password) if url.userinfo else None
    return Address(tuple(dict.fromkeys(origin + each for each in paths)), login, url.query.decode())


def is_loopback(host: str) -> bool:
    """Tells whether a host's name or address can only mean this machine. No name is looked up."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower().removesuffix(".").rpartition(".")[2] == "localhost"
