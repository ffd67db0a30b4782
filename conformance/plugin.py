"""The pytest plugin. It adds only `--conformance-` options, and does nothing until a server is named.

The short forms are never registered, so they cannot clash with an option of the project's or of another plugin.
Those that nobody defines are rewritten to the long form before pytest parses the command line.
"""

from collections.abc import Generator

import pytest

from conformance.core.options import KEY_ADVICE, OPTIONS, argparse_settings, flag_of

_LONG_FORMS = {flag_of(name): flag_of(f"conformance_{name}") for name in OPTIONS}
_STARTS_A_RUN = ("--conformance-endpoint", "--conformance-runner")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("conformance", "conformance of an OpenAI-compatible server")
    for name in OPTIONS:
        settings = argparse_settings(name)
        settings["help"] += f"; also {flag_of(name)}"
        group.addoption(_LONG_FORMS[flag_of(name)], **settings)


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(parser: pytest.Parser, args: list[str]) -> Generator[None, None, None]:
    yield
    flags = [word.partition("=")[0] for word in args]
    if not {"--endpoint", "--runner", *_STARTS_A_RUN}.intersection(flags):
        return
    # argparse takes any unknown word with a space in it for a path.
    _, unparsed = parser.parse_known_and_unknown_args([word.replace(" ", "_") for word in args])
    free = {word.partition("=")[0] for word in unparsed}
    ours = [_LONG_FORMS.get(flag, flag) if flag in free else flag for flag in flags]
    if set(_STARTS_A_RUN).isdisjoint(ours):
        return
    if unknown := [flag for flag in ours if flag in free and flag.startswith("-")]:
        # pytest would repeat the values too, and one may be a key.
        names = [flag if flag.startswith("--") else flag[:2] for flag in unknown]
        raise pytest.UsageError(f"unrecognized arguments: {' '.join(names)} (note that {KEY_ADVICE})")
    args[:] = [long + word.removeprefix(flag) for word, flag, long in zip(args, flags, ours, strict=True)]


def pytest_configure(config: pytest.Config) -> None:
    if config.option.conformance_endpoint is not None or config.option.conformance_runner is not None:
        # Imported late: every pytest run on the machine loads this module.
        from conformance.cli.pytest_adapter.session import start

        start(config)
