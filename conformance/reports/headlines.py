"""A finding in plain words: one sentence on what was sent and what the server did, and the details below it."""

import functools
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from conformance.apis.common.features import MESSAGES, TOOLS
from conformance.core.clients.profiles import PROFILES
from conformance.core.ids import is_for_each_client, matches
from conformance.core.records.results import Finding, Result
from conformance.core.text import one_line, printable
from conformance.core.yamlfile import load_yaml
from conformance.rules.errors import INVALID_REQUEST, QUOTES_AN_ERROR, REQUEST_OF
from conformance.rules.prompt import NAMESPACE_KEY, NAMESPACE_LOST
from conformance.rules.reply import AGAINST_THE_SCRIPT

MAX_HEADLINE = 200
_WHOLE_PART = re.compile(rf"({MESSAGES}|{TOOLS})(?: of (\S+))?")
_VAGUE_WORDS = {"content", "earlier", "later", "message"}
_PROMPT_KEY = "prompt: "
# A quotation that was too long ends in an ellipsis, perhaps in the middle of an escape.
_QUOTED_ERROR = re.compile(r'(.*?):? "((?:[^"\\]|\\[^u]|\\u[0-9a-f]{4})*)(?:"|(?:\\u?[0-9a-f]*)?(…))', re.S)


def headline(finding: Finding, result: Result | None = None) -> str:
    """It quotes no error and no value. With the finding's `result`, it names the agent whose request that is."""
    sentence, cause, parts = _sentence_for(finding)
    if not sentence or (re.search("{cause}|{keyword}", sentence) and not cause):
        return _from_the_message(finding)
    if result and finding.rule in AGAINST_THE_SCRIPT and (script := _table()["scripts"].get(result.case)):
        sentence = re.sub(r"^The model [^,]*", script, sentence)
    sends = f"{agent} sends" if (agent := sender_of(finding, result)) else "The request has"
    text = sentence.format(
        *parts,
        sends=sends,
        cause=cause,
        keyword=_as_keyword(parts[0]),
        a_subject=_with_article(parts[0]),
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


def _sentence_for(finding: Finding) -> tuple[str | None, str, tuple[str, ...]]:
    """Also gives the cause that the sentence is about, and what each `*` of its pattern stands for."""
    rule, cause = finding.rule, finding.cause
    # Several rules can see one loss, and its key says more than a case's own words for it.
    if rule == "prompt.tripwire" and finding.key.startswith(_PROMPT_KEY) and _pattern_for(rule, cause) == "*":
        rule, cause = "prompt.content", finding.key.removeprefix(_PROMPT_KEY)
    if finding.key == NAMESPACE_KEY and rule != "prompt.input-tokens":
        rule, cause = "prompt.tripwire", NAMESPACE_LOST
    if cause == "grammar" and finding.key.startswith("schema.valid-value: "):
        rule, _, cause = finding.key.partition(": ")
    if not isinstance(entry := _table()["rules"].get(rule), Mapping):
        return entry, cause, (cause,)
    pattern = _pattern_for(rule, cause)
    found = re.fullmatch("(.*)".join(map(re.escape, (pattern or "").split("*"))), cause, re.S)
    return entry.get(pattern), cause, (found and found.groups()) or (cause,)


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
    feature = finding.provoked_by
    words = set(re.findall(r"[a-z_]{5,}", feature)) - _VAGUE_WORDS
    error = details(finding).partition("\n")[2].lower() if finding.is_suspected else ""
    return feature if not finding.is_suspected or any(word in error for word in words) else ""


def _provoked(feature: str, sends: str, case: str) -> str:
    if whole := _WHOLE_PART.fullmatch(feature):
        # The cause is somewhere in that part, so only the case can say what it is.
        case, noun = case or whole[2], "conversation" if whole[1] == MESSAGES else "list of tools"
        return str(
            _table()["cases"].get(
                case, f"The {noun} of the case `{case}` is sent" if case else f"A {noun} is sent"
            )
        )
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


def _as_keyword(name: str) -> str:
    return name.removeprefix("the schema keyword ") if " " in name else f"`{name}`"


def _with_article(noun: str) -> str:
    if noun.endswith(("reasoning", "text")):
        return noun.replace("reasoning", "earlier reasoning").replace("assistant", "earlier assistant")
    if noun.startswith("later system"):
        return "a second system message"
    if noun in ("schema keyword", "other schema keyword"):
        return "a keyword in a tool's schema"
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
