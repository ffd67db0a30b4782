"""Renders a chat template once, to learn where it leaves the model."""

import json
import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NoReturn

from conformance.core.errors import InputError
from conformance.dialects.dialect import Dialect

# No case is likely to take a cue from these.
_QUESTION = "Qq qq?"
_TOOL = {
    "type": "function",
    "function": {
        "name": "nn",
        "description": "Dd dd.",
        "parameters": {"type": "object", "properties": {"kk": {"type": "string"}}, "required": []},
    },
}

# Marks what is trained on; only transformers knows the tag.
_TRAINING_TAG = re.compile(r"{%-?\s*(end)?generation\s*-?%}")


class Thinking(Enum):
    NEVER = auto()
    OPTIONAL = auto()
    """The model opens a think block when it has something to think."""
    OPENED = auto()
    """The prompt opens a think block, which the model has to close."""


@dataclass(frozen=True)
class Template:
    source: str
    sample: str
    """A whole prompt, with one tool and one question."""
    ending: str
    """What follows the question."""
    last_token: str
    """The special token at the end of that, or the text after the last one."""
    thinking: Thinking


def analyse_template(dialect: Dialect) -> Template:
    source, path = dialect.template_source, dialect.template
    from jinja2 import TemplateSyntaxError  # Slow, and a run on an endpoint renders nothing.

    try:
        sample = _render(source, dialect)
    except TemplateSyntaxError as error:
        raise InputError(f"{path}:{error.lineno}: not a Jinja template: {error.message}") from None
    except Exception as error:  # A template is a program, and can raise anything.
        raise InputError(f"{path}: the template cannot render a question with one tool: {error}") from None
    if _QUESTION not in sample:
        raise InputError(f"{path}: not a chat template: it leaves the user's message out")
    ending = sample.rpartition(_QUESTION)[2]
    last_token = dialect.split(ending or "\n")[-1]
    return Template(source, sample, ending, last_token, _thinking(source, ending, dialect))


def _thinking(source: str, ending: str, dialect: Dialect) -> Thinking:
    if dialect.reasoning is None:
        return Thinking.NEVER
    opener, closer = dialect.reasoning.open.strip(), dialect.reasoning.close.strip()
    if ending.rstrip().endswith(opener):
        return Thinking.OPENED
    closed_already = dialect.text.open == "" and ending.rstrip().endswith(closer)
    return Thinking.OPTIONAL if opener in source and not closed_already else Thinking.NEVER


def _render(source: str, dialect: Dialect) -> str:
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    environment.filters["tojson"] = _to_json
    return environment.from_string(_TRAINING_TAG.sub("", source)).render(
        messages=[{"role": "user", "content": _QUESTION}],
        tools=[_TOOL],
        add_generation_prompt=True,
        enable_thinking=True,
        bos_token=dialect.begin,
        eos_token=dialect.end,
        raise_exception=_raise,
        strftime_now=lambda _: "today",
    )


def _to_json(value: Any, **options: Any) -> str:
    return json.dumps(value, **{"ensure_ascii": False, **options})


def _raise(message: str) -> NoReturn:
    raise ValueError(message)
