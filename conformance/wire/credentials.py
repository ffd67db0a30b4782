"""What counts as a secret in a header, a URL, a body or a command line. Every command takes its definition from here.

A secret is known by the name that it stands under, such as `Authorization`, `api_key` or `--hf-token`. Once known,
its value is also blanked wherever else it turns up, unless it is a placeholder such as `none`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from conformance.core.jsonvalues import Location, NotJson, compact, parse_json, parse_object, written_path
from conformance.wire.secrets import Secrets, repeatable_parts

HIDDEN = "..."
"""This is shown in place of a secret."""

# These mean a credential even among a call's arguments, where `key` may be on a keyboard and `token` a coin.
_ALWAYS_SECRET = re.compile(
    r"(.*_)?(authorization|secret|password|passwd|passphrase|credentials?|cookie"
    r"|(api|access|secret|private|master|subscription|license)_?keys?(_id)?"
    r"|(access|api|auth|authorization|bearer|bot|id|oauth|refresh|secret|security|session|github|hf)_?token)"
)
_OFTEN_SECRET = re.compile(r"(.*_)?(key|[a-z]*token|auth|bearer|jwt|pass|pat|sig|signature)")
_NEVER_SECRET = re.compile(r"(no|disable|skip|use|with|without)_.*|.*cache_key|(bos|eos|pad|unk|stop)_token")
_PUBLIC_HEADER = re.compile(r"[a-z]+-(version|beta)|content-type|accept|user-agent", re.I)
# The keys of these are the user's own names, and what lies below them describes a value.
_SCHEMA_MAPS = ("properties", "patternProperties", "$defs", "definitions")
_PLACEHOLDER = re.compile(r".{0,7}|[a-z][a-z._ -]{0,18}|[A-Z][A-Z._ -]{0,18}|[A-Z][a-z]{0,18}")
_STRING_FIELD = re.compile(r'"([\w.-]{1,60})"\s*:\s*"((?:[^"\\\n]++|\\.)*+)"')

# A value ends where a shell could start to do something else, so that masking hides nothing that runs.
_VALUE = r"""(?:'[^']*+'|"[^"$`]*+"|[^\s'"$`;|&<>()]++)"""
_NAMED_VALUE = re.compile(
    rf"""(?<![\w.-])(?:(?P<flag>--[\w-]++) ++(?!-)|(?P<name>[\w.-]++)(?:=|["']?: *+))"""
    rf"(?=(?:(?i:bearer|basic|token) ++)?(?P<value>{_VALUE}))"
)
_BARE_SECRET = re.compile(
    rf"""(?:(?<=://)(?=[^/@\s'"$`;|&<>()]++@)(?P<login>[^@]++)|(?i:\bbearer) ++(?P<bearer>{_VALUE}))"""
    r"|(?<![\w/@.-])(?P<shaped>(?:sk|pk|rk|gh[pousr]|github_pat|glpat|xox\w|hf|gsk|xai)[-_][\w-]{8,}+"
    r"|(?=[a-zA-Z]*+\d)[a-zA-Z0-9]{24,}+(?![\w/.-]))"
)


def is_secret_name(name: str, in_conversation: bool = False) -> bool:
    """Tells whether a header, a query parameter, a field, an option or a variable of this name holds a secret."""
    words = re.sub(r"[^a-z0-9]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name[-80:]).lower()).strip("_")
    if _NEVER_SECRET.fullmatch(words):
        return False
    return bool(_ALWAYS_SECRET.fullmatch(words) or (not in_conversation and _OFTEN_SECRET.fullmatch(words)))


def secrets_among(fields: Iterable[tuple[str, str]]) -> Secrets:
    """The secrets in another program's headers or query, which are to be blanked and never sent."""
    return _to_blank(value for name, value in fields if is_secret_name(name))


def _to_blank(secrets: Iterable[str]) -> Secrets:
    return Secrets.of(part for value in secrets for part in repeatable_parts(value))


@dataclass(frozen=True)
class CleanBody:
    """A captured request's body without its secrets."""

    text: str
    secrets: Secrets
    """The secrets to blank in the answer."""
    fields: list[str]
    """The paths of the fields that held a secret."""
    quoted_a_secret: bool
    """Some other text of the request, such as a tool's result, repeated a secret. It is starred out."""


def clean_body(text: str, known: Secrets, history_field: str, drop: bool = False) -> CleanBody:
    """Stars out the secrets of a body, and those that are `known` from its headers. All else stays as it is.

    With `drop`, a secret field outside the conversation is removed, so that the body can be sent to another host.
    """
    cleaner = _Cleaner(history_field, drop)
    found = cleaner.found
    try:
        body = parse_json(text)
    except NotJson:
        body, values = None, [each[2] for each in _STRING_FIELD.finditer(text) if is_secret_name(each[1])]
        text = _STRING_FIELD.sub(
            lambda each: f'"{each[1]}":"{"*" * len(each[2])}"' if is_secret_name(each[1]) else each[0], text
        )
    else:
        cleaned = cleaner.clean(body, (), named=False)
        text, values = compact(cleaned) if found else text, [value for _, value in found]
    model = str(body.get("model")) if isinstance(body, dict) else ""
    # Local servers take any key, so users type words that the request may hold for other reasons.
    secrets = Secrets.of(
        value
        for value in (*known.values, *_to_blank(values).values)
        if not (value in model or (_PLACEHOLDER.fullmatch(value) and value in text))
    )
    random = Secrets.of(value for value in secrets.values if not _PLACEHOLDER.fullmatch(value))
    blanked = random.blank_text(text) if random.values else text
    return CleanBody(
        blanked, secrets, list(dict.fromkeys(written_path(at) for at, _ in found)), blanked != text
    )


@dataclass
class _Cleaner:
    history_field: str
    drop: bool
    found: list[tuple[Location, str]] = field(default_factory=list)

    def clean(self, value: Any, at: Location, named: bool) -> Any:
        """`named` says that the value lies under a secret's name."""
        if isinstance(value, list):
            return [self.clean(each, (*at, index), named) for index, each in enumerate(value)]
        if isinstance(value, dict):
            return dict(self._fields(value, at, named))
        if not (isinstance(value, str) and value):
            return value
        if named:
            self.found.append((at, value))
            return "*" * len(value)
        if at and at[-1] == "arguments" and (arguments := parse_object(value)):
            before = len(self.found)
            cleaned = self.clean(arguments, at, named=False)
            return compact(cleaned) if len(self.found) > before else value
        if at and at[0] != self.history_field and re.fullmatch(r"\w+://\S+", value):
            for secret in _secrets_in_url(value):
                self.found.append((at, secret))
                value = value.replace(secret, "*" * len(secret))
        return value

    def _fields(self, fields: dict[str, Any], at: Location, named: bool) -> Iterator[tuple[str, Any]]:
        parent = str(at[-1]) if at else ""
        is_content = bool(at) and (at[0] == self.history_field or not set(at).isdisjoint(_SCHEMA_MAPS))
        for name, value in fields.items():
            # Any header may be the one that authenticates.
            is_header = parent.lower().endswith("headers") and not (
                is_content or _PUBLIC_HEADER.fullmatch(name)
            )
            is_secret = parent not in _SCHEMA_MAPS and (is_header or is_secret_name(name, is_content))
            before = len(self.found)
            cleaned = self.clean(value, (*at, name), named or is_secret)
            if not (self.drop and is_secret and not is_content and len(self.found) > before):
                yield name, cleaned


def _secrets_in_url(url: str) -> list[str]:
    login = re.match(r"\w+://(?:[^/@:]*:)?([^/@]+)@", url)
    query = [each.partition("=") for each in url.partition("?")[2].split("&")]
    return [
        *(login.groups() if login else ()),
        *(value for name, _, value in query if value and is_secret_name(name)),
    ]


def secrets_in_request(headers: Iterable[tuple[str, str]], query: str) -> Secrets:
    return secrets_among([*headers, *parse_qsl(query)])


def masked_command(words: Sequence[str], known: Secrets | None = None) -> list[str]:
    """The words of a command with each secret value masked, and all the rest as it is."""
    masked = []
    for word, spans in zip(words, _secret_spans(words, known), strict=True):
        ends = [0, *(edge for span in spans for edge in span), len(word)]
        masked.append(HIDDEN.join(word[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True)))
    return masked


def secrets_in_command(words: Sequence[str]) -> Secrets:
    """Returns the secrets that a server which was started with these words may repeat in its log or its answers."""
    spans = _secret_spans(words, None)
    values = (
        word[start:end].strip("'\"") for word, each in zip(words, spans, strict=True) for start, end in each
    )
    return _to_blank(part for value in values for part in {value, *value.split(",")})


def _secret_spans(words: Sequence[str], known: Secrets | None) -> Iterator[list[tuple[int, int]]]:
    for before, word in zip(["", *words], words, strict=False):
        name, equals, _ = word.partition("=")
        if re.fullmatch(r"--?[\w-]+", before) and is_secret_name(before) and not word.startswith("--"):
            yield [(0, len(word))]
            continue
        if equals and re.fullmatch(r"--[\w-]+=\S+", word) and is_secret_name(name):
            yield [(len(name) + 1, len(word))]
            continue
        spans = [
            each.span("value")
            for each in _NAMED_VALUE.finditer(word)
            if is_secret_name(each["flag"] or each["name"])
        ]
        spans += [each.span(str(each.lastgroup)) for each in _BARE_SECRET.finditer(word)]
        for value in known.values if known else ():
            if not _PLACEHOLDER.fullmatch(value):
                spans += [each.span() for each in re.finditer(re.escape(value), word)]
        merged: list[tuple[int, int]] = []
        for start, end in sorted(spans):
            if merged and start <= merged[-1][1]:
                start, earlier_end = merged.pop()
                end = max(end, earlier_end)
            merged.append((start, end))
        yield merged
