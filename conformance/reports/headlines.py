"""A finding in plain words: one sentence on what was sent and what the server did, and the details below it."""

import functools
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from conformance.core.clients.profiles import PROFILES
from conformance.core.ids import is_for_each_client, matches
from conformance.core.records.results import Finding, Result
from conformance.core.text import one_line, printable
from conformance.core.yamlfile import load_yaml
from conformance.rules.errors import INVALID_REQUEST, QUOTES_AN_ERROR, REQUEST_OF
from conformance.rules.prompt import NAMESPACE_KEY, NAMESPACE_LOST

MAX_HEADLINE = 200
_WHOLE_PARTS = {"the messages", "tools"}
_VAGUE_WORDS = {"content", "earlier", "later", "message"}
_PROMPT_KEY = "prompt: "
# A quotation that was too long ends in an ellipsis, perhaps in the middle of an escape.
_QUOTED_ERROR = re.compile(r'(.*?):? "((?:[^"\\]|\\[^u]|\\u[0-9a-f]{4})*)(?:"|(?:\\u?[0-9a-f]*)?(…))', re.S)


def headline(finding: Finding, result: Result | None = None) -> str:
    """It quotes no error and no value. With the finding's `result`, it names the agent whose request that is."""
    sentence, cause = _sentence_for(finding)
    if not sentence or (re.search("{cause}|{keyword}", sentence) and not cause):
        return _from_the_message(finding)
    sends = f"{agent} sends" if (agent := sender_of(finding, result)) else "The request has"
    subject = re.sub(r" (lost|dropped|cut|repeated|changed|in another order)$", "", cause)
    text = sentence.format(
        sends=sends,
        cause=cause,
        keyword=cause if " " in cause else f"`{cause}`",
        subject=subject,
        a_subject=_with_article(subject),
        provoked=_provoked(_feature_behind(finding), sends, result.case if result else ""),
        invalid=_invalid(result.case if result else ""),
        uncounted=_uncounted(finding, sends),
    )
    return _shortened(one_line(text)) + "."


def details(finding: Finding) -> str:
    """Gives the finding's own message. A server's error in it is set below, with its lines as they were sent."""
    quoted = _QUOTED_ERROR.fullmatch(finding.message) if finding.rule in QUOTES_AN_ERROR else None
    if not quoted:
        return printable(finding.message)
    try:
        error = json.loads(f'"{quoted[2]}"').strip("\n") + (quoted[3] or "")
    except ValueError:
        return printable(finding.message)
    return printable(f"{quoted[1]}:\n{error}" if error else f"{quoted[1]}, with no error text")


def _sentence_for(finding: Finding) -> tuple[str | None, str]:
    """Also gives the cause that the sentence is about."""
    rule, cause = finding.rule, finding.cause
    # Several rules can see one loss, and its key says more than a case's own words for it.
    if rule == "prompt.tripwire" and finding.key.startswith(_PROMPT_KEY) and _pattern_for(rule, cause) == "*":
        rule, cause = "prompt.content", finding.key.removeprefix(_PROMPT_KEY)
    if finding.key == NAMESPACE_KEY and rule != "prompt.input-tokens":
        rule, cause = "prompt.tripwire", NAMESPACE_LOST
    entry = _table()["rules"].get(rule)
    return (entry.get(_pattern_for(rule, cause)) if isinstance(entry, Mapping) else entry), cause


def _pattern_for(rule: str, cause: str) -> str | None:
    return next((each for each in _table()["rules"][rule] if matches(each, cause)), None)


def sender_of(finding: Finding, result: Result | None) -> str | None:
    """Only an agent's own cases are known to be in the shape that it sends."""
    if result is None:
        return None
    owners = result.needed_by if is_for_each_client(result.id) else [result.family]
    agents = (PROFILES[name] for name in owners if name in PROFILES and name in finding.breaks)
    return next((agent.title for agent in agents if agent.kind == "agent"), None)


def _feature_behind(finding: Finding) -> str:
    """A feature that is only suspected is named if the server's error names it too."""
    feature = finding.fault.partition(": ")[2]
    words = set(re.findall(r"[a-z_]{5,}", feature)) - _VAGUE_WORDS
    error = details(finding).partition("\n")[2].lower() if finding.is_suspected else ""
    return feature if not finding.is_suspected or any(word in error for word in words) else ""


def _provoked(feature: str, sends: str, case: str) -> str:
    if feature in _WHOLE_PARTS:
        # The cause is somewhere in that part, so only the case can say what it is.
        noun = feature.removeprefix("the ")
        part = f"the {noun} of the case `{case}`" if case else f"certain {noun}"
        return str(_table()["cases"].get(case, f"{sends} {part}"))
    if feature.startswith(INVALID_REQUEST):
        return _invalid(feature.removeprefix(INVALID_REQUEST))
    if feature.startswith(REQUEST_OF):
        case = case or feature.removeprefix(REQUEST_OF)
        return str(_table()["cases"].get(case, f"The request of the case `{case}` is sent"))
    known = (words for pattern, words in _table()["provocations"].items() if matches(pattern, feature))
    return str(next(known, "{sends} {feature}")).format(sends=sends, feature=feature)


def _invalid(case: str) -> str:
    return str(_table()["cases"].get(case, "The request is invalid"))


def _uncounted(finding: Finding, sends: str) -> str:
    feature = finding.key.partition(": ")[2]
    if finding.key == NAMESPACE_KEY:
        return f"{sends} a namespace of tools"
    if finding.key.startswith(_PROMPT_KEY):
        return f"{sends} {_with_article(feature.removesuffix(' lost'))}"
    return f"{sends} {feature}" if feature else "Something is added to a request"


def _with_article(noun: str) -> str:
    if noun.endswith(("reasoning", "text")):
        return noun.replace("reasoning", "earlier reasoning").replace("assistant", "earlier assistant")
    if noun.startswith("later system"):
        return "a second system message"
    keyword = noun.removeprefix("schema keyword ")
    if keyword != noun:
        return f"the schema keyword `{keyword}`"
    return f"{'an' if noun.startswith(tuple('aeio')) else 'a'} {noun}"


def _from_the_message(finding: Finding) -> str:
    line = _shortened(one_line(details(finding).partition("\n")[0].rstrip(":.")))
    is_a_word = re.match(r"[a-z]+ ", line)
    return f"{line[:1].upper() + line[1:] if is_a_word else line}." if line else f"{finding.rule} fails."


def _shortened(text: str) -> str:
    return text if len(text) < MAX_HEADLINE else f"{text[: MAX_HEADLINE - 2]}…"


@functools.cache
def _table() -> dict[str, dict[str, Any]]:
    table: dict[str, dict[str, Any]] = load_yaml(Path(__file__).with_suffix(".yaml")).data
    return table
