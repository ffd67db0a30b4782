"""Fetches the vendors' recorded streams and OpenAI's schemas, by commit and hash, where ../shared lacks them."""

import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx
import yaml

from conformance.core.cache import make_once
from conformance.core.errors import ConformanceError
from conformance.core.files import write_atomically
from conformance.core.paths import cache_dir
from conformance.core.text import say

LIST = Path(__file__).with_name("oracles.yaml")
SHARED = Path(__file__).parents[2] / "shared"
ORIGIN = "https://raw.githubusercontent.com"


def folder() -> Path:
    """Where the oracles are, or will be once they are fetched."""
    if (SHARED / "recorded-streams").is_dir():
        return SHARED
    return cache_dir() / "oracles" / hashlib.sha256(LIST.read_bytes()).hexdigest()[:12]


def fetch(sources: list[dict[str, Any]], into: Path, origin: str = ORIGIN) -> None:
    with httpx.Client(base_url=origin, timeout=60, follow_redirects=True) as client:
        for source in sources:
            for name, content in _files_of(source, client):
                write_atomically(into / name, content)


def _files_of(source: dict[str, Any], client: httpx.Client) -> Iterator[tuple[str, bytes | str]]:
    for name, file in source["files"].items():
        path = f"/{source['repository']}/{source['commit']}/{file['path']}"
        try:
            content = client.get(path).raise_for_status().content
        except httpx.HTTPError as error:
            raise ConformanceError(f"{path} cannot be fetched: {error}") from None
        if hashlib.sha256(content).hexdigest() != file["sha256"]:
            raise ConformanceError(f"{path} does not have the hash that {LIST.name} gives")
        if "response" in file:
            body = yaml.safe_load(content)["interactions"][file["response"]]["response"]["body"]
            yield name, body["string"] if isinstance(body, dict) else body
        else:
            yield name, content + file.get("append", "").encode()


def main() -> None:
    if (target := folder()) != SHARED:
        make_once(target, lambda: fetch(yaml.safe_load(LIST.read_bytes()), target), say)


if __name__ == "__main__":
    try:
        main()
    except ConformanceError as error:
        sys.exit(str(error))
