import threading

from conformance.cli.terminal import activity


def test_a_log_gets_each_stage_once_and_a_line_while_a_request_is_still_out(monkeypatch, capsys):
    monkeypatch.setattr(activity, "SECONDS_BETWEEN_LINES", 0.01)
    asked = threading.Event()
    with activity.activity("Sending", lambda: asked.set() or "3 requests") as tell:
        for stage in ("Probing", "Looking", "Probing"):
            tell(stage)
        asked.clear()
        assert asked.wait(60)
    lines = capsys.readouterr().err.splitlines()
    assert [line for line in lines if "so far" not in line] == ["Probing", "Looking"]
    assert lines[-1].endswith(" (3 requests so far)")
