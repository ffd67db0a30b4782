"""An MCP server on stdio whose tools log their arguments. The client starts it: `mcp_server.py CONFIG`."""

import json
import sys
from pathlib import Path
from typing import Any


def _reply(method: str, params: dict[str, Any], config: dict[str, Any]) -> dict[str, Any]:
    if method == "initialize":
        return {
            "result": {
                "protocolVersion": params["protocolVersion"],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "llm-conformance", "version": "1"},
            }
        }
    if method == "ping":
        return {"result": {}}
    if method == "tools/list":
        Path(config["listed"]).touch()
        return {"result": {"tools": config["tools"]}}
    if method != "tools/call":
        return {"error": {"code": -32601, "message": f"no method {method}"}}
    if params.get("name") not in [tool["name"] for tool in config["tools"]]:
        return {"error": {"code": -32602, "message": "no such tool"}}
    with Path(config["log"]).open("a", encoding="ascii") as log:
        print(json.dumps(params.get("arguments")), file=log)
    return {"result": {"content": [{"type": "text", "text": config["result"]}]}}


def main(config_path: str) -> None:
    config = json.loads(Path(config_path).read_bytes())
    for line in sys.stdin.buffer:
        message = json.loads(line) if line.strip() else {}
        if "id" in message and "method" in message:
            reply = _reply(message["method"], message.get("params") or {}, config)
            print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
