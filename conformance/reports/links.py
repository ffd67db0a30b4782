"""File names, anchors and links, made from text that can hold anything."""

import functools
import re

from conformance.core.ids import case_name, variant_of
from conformance.core.records.terms import Mode
from conformance.core.text import digest


@functools.lru_cache(maxsize=8192)
def slug(text: str) -> str:
    """Gives a name that is safe in a path, a URL and an id. Different texts get different names."""
    if re.fullmatch(r"[a-z0-9]([a-z0-9./-]{0,98}[a-z0-9])?", text):
        return text.replace("/", "_")
    return f"{re.sub(r'[^a-z0-9]+', '-', text.lower()).strip('-')[:60] or 'x'}_{digest(text)}"


def variant(case_id: str) -> str:
    return variant_of(case_id) or "result"


def case_page(case_id: str) -> str:
    return f"cases/{slug(case_name(case_id))}.html"


def result_link(case_id: str) -> str:
    return f"{case_page(case_id)}#{slug(variant(case_id))}"


def client_anchor(client: str) -> str:
    return f"client-{slug(client)}"


def model_key(mode: Mode, model: str) -> str:
    """Names a model in the first page's address."""
    name = slug(model.lower().replace(" ", "-"))
    return name if mode is Mode.SCRIPTED else f"{mode}:{name}"


@functools.lru_cache(maxsize=8192)
def fault_anchor(key: str) -> str:
    return f"{slug(key.partition(':')[0])}-{digest(key, 6)}"


def fault_page(key: str) -> str:
    return f"faults/{fault_anchor(key)}.html"


def source_url(source: str) -> str | None:
    found = re.fullmatch(r"([A-Za-z0-9][A-Za-z0-9-]*/[A-Za-z0-9_][A-Za-z0-9_.-]*)#([0-9]+)", source)
    return f"https://github.com/{found[1]}/issues/{found[2]}" if found else None
