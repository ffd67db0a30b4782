"""Holds each rule's claim to break an agent to what the real client does."""

import dataclasses
import json
import re
from pathlib import Path

import pytest

from conformance.catalog.load import load_catalog
from conformance.core.clients.claims import names_in
from conformance.core.clients.profiles import Client
from conformance.core.records.recording import CaseRecording
from conformance.core.records.terms import Mode
from conformance.engine.real_clients.driver import drive
from conformance.engine.real_clients.gate import stray_call
from conformance.engine.real_clients.task import Task
from conformance.rules import RULES
from conformance.rules.judge.verdict import judge
from conformance.scripted.cache import cached_model
from conformance.scripted.dialects.load import DEFAULT_DIALECT, load_dialect
from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.servers.supervisor import Supervisor
from conformance.wire.client import Endpoint
from tests.clients.claims import BREAKS, COPES, UNCHECKED, Check, both_calls_at_once
from tests.faults.bench import told
from tests.faults.fault import on_answer
from tests.faults.proxy import running

DRIVERS = {
    Client.CODEX: ["codex@0.177.3", "codex@0.144.1"],
    Client.OPENCODE: ["opencode@1.19.5"],
    Client.CLAUDE_CODE: ["claude-code@2.1.358"],
}


def open_gate(exchange, script):
    """The real one would fail the task on a spoilt call, without the client ever seeing it."""


def each_of(table):
    return [
        pytest.param(client, driver, check, id=f"{driver}-{check.rule}-{check.name}")
        for client, checks in table.items()
        for driver in DRIVERS[client]
        for check in checks
    ]


@pytest.fixture(scope="module")
def attempt(tasks, namespaces, tmp_path_factory):
    """Runs a task on the reference, through a fault."""
    model = cached_model(load_catalog(), load_dialect(DEFAULT_DIALECT))
    launch = Launch(load_runner("reference-cpu"), model, DEFAULT_DIALECT)
    answers = {}

    def attempt(driver, check, gate):
        case = tasks[driver]
        task = Task(case, Path())

        def behave(visit):
            def once_a_turn(request):
                if (key := (driver, task.turn_of(json.dumps(request)))) not in answers:
                    answers[key] = visit.upstream(request)
                return answers[key]

            upstream = visit.upstream if check.needs_the_model else once_a_turn
            return check.behaviour(dataclasses.replace(visit, upstream=upstream))

        proxy.plant(behave)
        trial = drive(case, Endpoint(proxy.url, use_proxies=False), server.model, Mode.SCRIPTED, gate)
        return trial, judge(CaseRecording(id=case.id, api=case.api, mode=Mode.SCRIPTED, attempts=[trial]))

    with Supervisor(launch, tmp_path_factory.mktemp("reference"), print) as supervisor:
        server = supervisor.start()
        with running(server.url) as proxy:
            yield attempt


def test_every_claim_has_a_check_or_a_reason():
    claims = {
        (rule.id, client) for rule in RULES.values() for client in names_in(rule.breaks) & BREAKS.keys()
    }
    checked = {(check.rule, client) for client, checks in BREAKS.items() for check in checks}
    assert {(rule, client) for rule, client in claims if rule not in UNCHECKED} <= checked


def test_every_pinned_client_is_checked(tasks):
    assert tasks.keys() == {driver for drivers in DRIVERS.values() for driver in drivers}


@pytest.mark.slow
@pytest.mark.parametrize(("client", "driver", "check"), each_of(BREAKS))
def test_the_client_breaks_where_the_rule_says_so(attempt, client, driver, check):
    trial, result = attempt(driver, check, gate=open_gate)
    print(trial.task_fault)
    assert trial.task_fault is not None, told(result)
    assert re.search(check.shows, trial.task_fault)
    assert any(f.rule == check.rule and client in f.breaks for f in result.findings), told(result)


@pytest.mark.slow
@pytest.mark.parametrize(("client", "driver", "check"), each_of(COPES))
def test_the_client_copes_where_no_rule_names_it(attempt, client, driver, check):
    trial, result = attempt(driver, check, gate=stray_call)
    assert (trial.task_fault, trial.finished) == (None, True)
    assert check.rule in {finding.rule for finding in result.findings}, told(result)
    assert not any(client in finding.breaks for finding in result.findings), told(result)


@pytest.mark.slow
def test_two_calls_break_opencode_only_if_they_share_an_index(attempt):
    trial, _ = attempt("opencode@1.19.5", Check("control", "", on_answer(both_calls_at_once)), gate=open_gate)
    assert (trial.task_fault, len(trial.steps)) == (None, 2)
