import pytest

from conformance.servers.runner import load_runner, shipped_runners
from conformance.servers.script import flags_of, server_script
from conformance.servers.state import Watch
from conformance.servers.supervisor import Supervisor
from conformance.wire.secrets import Secrets
from tests.launch.test_supervisor import crash, refusal

RUNNER = """
args = ["--hf-token", "MARK-in-args"]
env.TOY_ECHOES = "1"
env.TOY_TOKEN = "MARK-in-env"
files."config.yaml" = "api_key: MARK-in-file"
"""
ARGUMENTS = ("--api-key", "MARK-typed", "--password=MARK-joined", "--pin", "MARK-key", "--seed", "7")


def test_no_secret_reaches_the_log_or_the_account_of_a_crash(toy, tmp_path):
    said, folder = [], tmp_path / "run"
    launch = toy(RUNNER, extra_args=(*ARGUMENTS, "MARK-in-file"), key="MARK-key")
    with Supervisor(launch, folder, said.append) as supervisor:
        crash(supervisor.start())
        account = Watch(folder).crash(1, grace=30)
    assert "--api-key ********** --password=***" in account
    assert account.endswith("last words")
    assert "--seed 7" in Watch(folder).logged_errors(0)[0]
    assert "MARK" not in "".join([*said, *(file.read_text() for file in folder.iterdir())])


@pytest.mark.parametrize(
    ("more", "kept"),
    [
        ("env.TOY_REFUSES_IF = '/'", "cannot load the model"),
        ("setup = [['sh', '-c', 'printf %s $1; exit 3', '--token', 'MARK-setup']]", "--token ... exited"),
        ("env.TOY_STATUS = '503'\nstart_timeout = 1\nready = '/up?key=MARK-url'", "/up?key=..."),
    ],
)
def test_no_secret_reaches_a_failed_start(toy, tmp_path, more, kept):
    message = refusal(toy(RUNNER + more, extra_args=ARGUMENTS, key="MARK-key"), tmp_path)
    assert kept in message
    assert "MARK" not in message


def test_no_secret_reaches_the_flags_or_the_script(toy):
    runner = toy(RUNNER + "setup = [['load', '--token', 'MARK-setup']]").runner
    known = Secrets(values=("MARK-key",))
    for text in (
        flags_of(runner, "hermes", ARGUMENTS, known),
        server_script(runner, "hermes", 80, ARGUMENTS, known),
    ):
        assert "--hf-token ... --api-key ... --password=... --pin ... --seed 7" in text
        assert "MARK" not in text


@pytest.mark.parametrize("name", shipped_runners())
def test_nothing_of_a_shipped_runner_is_taken_for_a_secret(name):
    runner = load_runner(name)
    for dialect in runner.served_dialects or ["hermes"]:
        assert "..." not in flags_of(runner, dialect, ())
        assert runner.uses("key") or "..." not in server_script(runner, dialect, 80, ())
