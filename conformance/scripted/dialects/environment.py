"""Jinja, set up as transformers sets it up for chat templates. Run as a program, it renders within limits.

Where transformers renders a prompt, this renders the same one. It also accepts what only other servers do: `do`,
`from_json`, changing a list, and reading a field of an undefined value.

It imports nothing of the suite, so that the program starts quickly.
"""

import contextlib
import functools
import json
import re
import sys
from datetime import datetime
from typing import Any, NoReturn

import jinja2
from jinja2 import meta, nodes
from jinja2.sandbox import SandboxedEnvironment

MAX_MEMORY = 1024**3
MAX_CPU_SECONDS = 60
MAX_PROMPT = 4 * 1024**2
# The clock stands still, so that the same input always gives the same model and the same expectation.
NOW = datetime(2026, 1, 15, 12)
# This tag marks what is trained on, and only transformers knows it.
_TRAINING_TAG = re.compile(r"{%(-?)\s*(end)?generation\s*(-?)%}")


def render(source: str, request: str) -> dict[str, Any]:
    """`request` is the variables as JSON, so a template that changes a list changes its own copy.

    A request of `null` asks which variables the template reads.
    """
    try:
        if (variables := json.loads(request)) is None:
            return {"variables": _variables(source)}
        text = _compiled(source).render(variables)
    except jinja2.TemplateSyntaxError as error:
        return {"error": error.message, "line": error.lineno}
    except MemoryError:
        return {"limit": f"needs more than {MAX_MEMORY // 1024**3} GiB of memory"}
    except Exception as error:  # A template is a program, and can raise anything.
        return {"error": str(error)[:500] or type(error).__name__}
    return (
        {"limit": f"writes more than {MAX_PROMPT:,} characters"} if len(text) > MAX_PROMPT else {"text": text}
    )


@functools.lru_cache(maxsize=16)
def _compiled(source: str) -> jinja2.Template:
    return _environment().from_string(_parsed(source))


def _parsed(source: str) -> nodes.Template:
    return _environment().parse(_TRAINING_TAG.sub(r"{#\1 \3#}", source))


@functools.cache
def _environment() -> jinja2.Environment:
    environment = SandboxedEnvironment(
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.loopcontrols", "jinja2.ext.do"],
        undefined=jinja2.ChainableUndefined,
    )
    environment.filters |= {"tojson": _to_json, "from_json": json.loads, "fromjson": json.loads}
    environment.globals |= {"raise_exception": _raise, "strftime_now": NOW.strftime}
    return environment


def _variables(source: str) -> dict[str, list[Any]]:
    """Maps each variable that the template may take from its caller to the constants that it is compared with."""
    tree = _parsed(source)
    found: dict[str, list[Any]] = {name: [] for name in sorted(meta.find_undeclared_variables(tree))}
    for comparison in tree.find_all(nodes.Compare):
        values = [each.value for each in comparison.find_all(nodes.Const)]
        constants = [
            each for value in values for each in (value if isinstance(value, list | tuple) else [value])
        ]
        for name in comparison.find_all(nodes.Name):
            found.get(name.name, []).extend(constants)
    return found


def _to_json(
    value: Any,
    ensure_ascii: bool = False,
    indent: int | str | None = None,
    separators: tuple[str, str] | None = None,
    sort_keys: bool = False,
) -> str:
    """The arguments are in the order that transformers has, since a template may pass them by position."""
    return json.dumps(
        value,
        ensure_ascii=ensure_ascii,
        indent=indent,
        separators=separators,
        sort_keys=sort_keys,
        default=list,
    )


def _raise(message: str) -> NoReturn:
    raise ValueError(message)


def _serve() -> None:
    """The first line of stdin is the template, and each later one a request."""
    with contextlib.suppress(ImportError, ValueError):  # Windows has no limits, and macOS none on memory.
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    source = json.loads(sys.stdin.readline())
    for request in sys.stdin:
        print(json.dumps(render(source, request)), flush=True)


if __name__ == "__main__":
    _serve()
