import shutil
import sys

import pytest

from tests.support.command import ROOT, run

SKIPS = {
    "a mark": "@pytest.mark.skipif(True, reason='no tool')\ndef test(): pass",
    "a call": "def test(): pytest.skip('no tool')",
    "a module": "pytest.importorskip('absent', reason='no tool')",
}


def pytest_on(folder, source, ci):
    shutil.copy(ROOT / "tests" / "conftest.py", folder)
    (folder / "test_it.py").write_text(f"import pytest\n{source}\n")
    return run("-m", "pytest", "-q", program=[sys.executable], cwd=folder, env={"CI": ci})


@pytest.mark.parametrize("how", SKIPS)
def test_a_skip_fails_in_ci(tmp_path, how):
    done = pytest_on(tmp_path, SKIPS[how], "true")
    assert done.returncode in (1, 2)
    assert "no tool\nCI allows no skip" in done.stdout


def test_elsewhere_a_skip_stays_a_skip(tmp_path):
    done = pytest_on(tmp_path, SKIPS["a call"], "")
    assert (done.returncode, "1 skipped" in done.stdout) == (0, True)


def test_an_expected_failure_is_no_skip(tmp_path):
    assert pytest_on(tmp_path, "@pytest.mark.xfail\ndef test(): assert 0", "true").returncode == 0
