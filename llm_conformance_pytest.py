"""The pytest entry point of llm-conformance.

Every pytest run in the environment loads this module, and many projects have a package named `conformance` of their
own. So it imports nothing of the suite until the command line asks for the suite.
"""

import importlib.util
import sys
from collections.abc import Generator
from pathlib import Path

import pytest

_NAMES_A_SERVER = {"--endpoint", "--runner", "--conformance-endpoint", "--conformance-runner"}
_HELP = {"--help", "-h"}


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(parser: pytest.Parser, args: list[str]) -> Generator[None, None, None]:
    yield
    if not any(_may_be_ours(word) for word in args):
        return
    # The project's conftest files have now defined their options, which stay theirs.
    # argparse takes any unknown word with a space in it for a path.
    _, unparsed = parser.parse_known_and_unknown_args([word.replace(" ", "_") for word in args])
    undefined = {word.partition("=")[0] for word in unparsed if word.startswith("-")}
    if not any(map(_may_be_ours, undefined)) and _HELP.isdisjoint(args):
        return
    _import_the_suite()
    from conformance.cli.pytest_adapter.flags import add_options, in_long_form

    add_options(parser)
    if not undefined.isdisjoint(_NAMES_A_SERVER):
        args[:] = in_long_form(args, undefined)


def pytest_configure(config: pytest.Config) -> None:
    if any(
        getattr(config.option, f"conformance_{name}", None) is not None for name in ("endpoint", "runner")
    ):
        from conformance.cli.pytest_adapter import session

        if not config.option.help:
            config.pluginmanager.register(session, "conformance-start")


def _may_be_ours(word: str) -> bool:
    return word.partition("=")[0] in _NAMES_A_SERVER | _HELP or word.startswith("--conformance-")


def _import_the_suite() -> None:
    """Takes the name from a package of the project's. That is safe, because the project's tests will not run."""
    ours = Path(__file__).with_name("conformance") / "__init__.py"
    if Path(getattr(sys.modules.get("conformance"), "__file__", None) or "").resolve() == ours.resolve():
        return
    for name in [name for name in sys.modules if name.partition(".")[0] == "conformance"]:
        del sys.modules[name]
    spec = importlib.util.spec_from_file_location("conformance", ours)
    assert spec
    assert spec.loader
    sys.modules["conformance"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["conformance"])
