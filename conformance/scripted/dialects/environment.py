"""Jinja, set up as servers set it up for chat templates. Run as a program, it renders within limits.

It imports nothing of the suite, so that the program starts quickly.
"""

import contextlib
import functools
import json
import re
import sys
from typing import Any, NoReturn

import jinja2
from jinja2.sandbox import SandboxedEnvironment

MAX_MEMORY = 1024**3
MAX_CPU_SECONDS = 60
MAX_PROMPT = 4 * 1024**2
# Marks what is trained on; only transformers knows the tag.
_TRAINING_TAG = re.compile(r"{%(-?)\s*(end)?generation\s*(-?)%}")


def render(source: str, request: str) -> dict[str, Any]:
    """`request` is the variables as JSON, so a template that changes a list changes its own copy."""
    try:
        text = _compiled(source).render(json.loads(request))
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
    environment = SandboxedEnvironment(
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.loopcontrols", "jinja2.ext.do"],
        undefined=jinja2.ChainableUndefined,
    )
    environment.filters |= {"tojson": _to_json, "from_json": json.loads, "fromjson": json.loads}
    environment.globals |= {"raise_exception": _raise, "strftime_now": lambda _: "today"}
    return environment.from_string(_TRAINING_TAG.sub(r"{#\1 \3#}", source))


def _to_json(value: Any, **options: Any) -> str:
    return json.dumps(value, **{"ensure_ascii": False, "default": list, **options})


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
