"""The help groups every command and option, and its examples are command lines that parse."""

import shlex

import click
import pytest

from conformance.cli import main
from conformance.cli.commands.run import parser
from conformance.cli.help import EXAMPLES, JOBS, OPTION_GROUPS
from conformance.core.clients.profiles import with_verdicts
from conformance.core.options import OPTIONS
from tests.scorecard.runs import conformance
from tests.terminal.screens import unwrapped

COMMANDS = main.list_commands(click.Context(main))


def test_every_command_and_option_has_a_group():
    assert sorted(name for job in JOBS.values() for name in job) == sorted(COMMANDS)
    assert OPTIONS.keys() <= {name for names in OPTION_GROUPS.values() for name in names.split()}


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_parse(name):
    shown = conformance(name, "--help").stdout
    for example in EXAMPLES[name].values():
        assert f"conformance {example}\n" in shown
        command, *words = shlex.split(example)
        assert command == name
        if name == "run":
            assert parser().parse_known_args(words)[1] == []
        else:
            main.get_command(click.Context(main), name).make_context(name, words)


def test_for_lists_the_clients():
    assert ", ".join(with_verdicts()).replace(" ", "") in unwrapped(conformance("run", "-h").stdout).replace(
        " ", ""
    )
