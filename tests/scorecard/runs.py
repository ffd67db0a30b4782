"""Small runs, written as the files that the commands read."""

import json
from pathlib import Path
from typing import Any

from click.testing import CliRunner, Result

from conformance.cli import main
from conformance.core.records.results import Report
from conformance.reports.card import Card
from conformance.reports.upgrade import upgrade

Json = dict[str, Any]

ANSWER = "data: the start, the middle and the end"
HOSTILE = (
    '</pre></title><script>window.hacked=1</script><img src=x onerror="window.hacked=1">'
    "\" onfocus='window.hacked=1' ]]> &amp; `` | \\| [link](//example.com) @someone $(touch hacked) \x1b[2J\u202e"
    "\n```\n# heading\n::error::forged"
)


def finding(rule: str = "reply.text", level: str = "must", **more: Any) -> Json:
    return {"rule": rule, "level": level, "message": f"{rule} is broken"} | more


def result(case_id: str, outcome: str = "pass", *findings: Json, **more: Any) -> Json:
    return {"id": case_id, "outcome": outcome, "sources": [], "findings": list(findings)} | more


def codex_results(status: str) -> list[Json]:
    """Gives results on which Codex works, is partial or broken, or is unjudged."""
    answer, mcp = "codex/answer[responses-stream]", "codex/mcp-call[responses-stream]"
    failing = {"broken": answer, "partial": mcp}.get(status)
    return [
        result(each, "fail", finding(cause=status, breaks=["codex"]), agreed=True)
        if each == failing
        else result(each, "error" if status == "unjudged" else "pass", agreed=True)
        for each in (answer, mcp)
    ]


def run(*results: Json, target: Json | None = None, **more: Any) -> Json:
    about = {"mode": "scripted", "name": "toy"} | (target or {})
    whole = {"not_run": [], "needed_not_run": {}}
    return {"format": 1, "target": about, "results": list(results)} | whole | more


def report(*results: Json, **more: Any) -> Report:
    return upgrade(Report.model_validate(run(*results, **more)), lambda *_: None)


def card(*results: Json, **more: Any) -> Card:
    return Card(report(*results, **more))


def save(folder: Path, data: Json) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "results.json").write_text(json.dumps(data), encoding="utf-8")
    return folder


def with_exchange(
    folder: Path, failed: Json, body: str, url: str = "http://127.0.0.1:1/v1/responses"
) -> Json:
    exchange = {"request": {"api": "responses", "url": url, "body": body}, "status": 200, "body": ANSWER}
    steps = [{"exchange": exchange, "expected": {}}]
    recording = {"id": failed["id"], "api": "responses", "mode": "scripted", "trials": [{"steps": steps}]}
    folder.mkdir(parents=True, exist_ok=True)
    name = f"exchange-{len(list(folder.iterdir()))}.json"
    (folder / name).write_text(json.dumps(recording), encoding="utf-8")
    return failed | {"record": name}


def save_hostile(folder: Path) -> Path:
    """Every field that a server, a case or a user fills holds markup."""
    excerpt = {"offset": 1, "before": HOSTILE, "marked": HOSTILE, "after": HOSTILE}
    found = finding(HOSTILE, message=HOSTILE, cause=HOSTILE, breaks=["codex"], excerpt=excerpt)
    case_id = f"../../{HOSTILE}"
    failed = result(case_id, "fail", found, purpose=HOSTILE, sources=[HOSTILE], needed_by=["codex"])
    texts = dict.fromkeys(("started", "suite_version", "catalog_digest", "rerun", "serve"), HOSTILE)
    target: Json = dict.fromkeys(("name", "version", "model", "dialect"), f"../{HOSTILE}")
    target["backend"] = dict.fromkeys(("backend", "device", "driver"), HOSTILE)
    unjudged = result("a/b[c]", "unsupported", reason=HOSTILE, needed_by=["opencode"])
    results = with_exchange(folder, failed, HOSTILE.replace("\x1b", "")), unjudged
    return save(folder, run(*results, target=target, problems=[HOSTILE], left_out={"d/e": HOSTILE}, **texts))


def conformance(*arguments: str | Path) -> Result:
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
