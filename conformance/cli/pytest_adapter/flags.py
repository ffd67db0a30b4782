"""Builds pytest's command line. Only our options' long forms, which start with `--conformance-`, are registered.

The short forms cannot then clash with an option of the project's or of another plugin. Those that nobody defines are
rewritten to the long form before pytest parses the command line.
"""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

import pytest

from conformance.core.options import KEY_ADVICE, OPTIONS, argparse_settings, flag_of
from conformance.core.paths import pytest_cache

_LONG_FORMS = {flag_of(name): flag_of(f"conformance_{name}") for name in OPTIONS}
ISOLATED = (
    "--noconftest",
    "--disable-plugin-autoload",
    "-p",
    "xdist.plugin",
    "-p",
    "llm_conformance_pytest",
    "--assert=plain",
)


def add_options(parser: pytest.Parser) -> None:
    group = parser.getgroup("conformance", "conformance of an OpenAI-compatible server")
    for name in OPTIONS:
        settings = argparse_settings(name)
        settings["help"] += f"; also {flag_of(name)}"
        group.addoption(_LONG_FORMS[flag_of(name)], **settings)


def in_long_form(args: list[str], undefined: Collection[str]) -> list[str]:
    """`undefined` holds the flags that neither pytest nor the project defines."""
    flags = [word.partition("=")[0] for word in args]
    ours = [_LONG_FORMS.get(flag, flag) if flag in undefined else flag for flag in flags]
    if unknown := [flag for flag in ours if flag in undefined and flag not in _LONG_FORMS.values()]:
        # pytest would repeat the values too, and one may be a key.
        names = [flag if flag.startswith("--") else flag[:2] for flag in unknown]
        raise pytest.UsageError(f"unrecognized arguments: {' '.join(names)} (note that {KEY_ADVICE})")
    return [long + word.removeprefix(flag) for word, flag, long in zip(args, flags, ours, strict=True)]


def run_pytest(words: Sequence[str]) -> int:
    """Runs pytest so that nothing in the current folder changes the run."""
    here = [f"--config-file={os.devnull}", f"--rootdir={Path.cwd()}", "-o", f"cache_dir={pytest_cache()}"]
    return pytest.main([*here, *ISOLATED, "-rN", "--tb=no", *words])
