"""The help's layout: commands and options grouped by job, and examples of each command."""

from collections.abc import Iterator

import click

WIDTH = 100

JOBS = {
    "Find out why an agent fails": {
        "doctor": "Find what in a request makes the server fail, and what works instead.",
        "proxy": "Record and judge what passes between an agent and its server.",
        "prompt": "Show how a server's prompt differs from the chat template's rendering.",
        "check": "Judge a saved stream, curl's output or a HAR file, offline.",
    },
    "Test a server": {
        "run": "Run the cases, and say which clients work on the server.",
        "model": "Write the scripted model, a small model that says what each case needs.",
        "serve": "Start a server on the scripted model, and keep it up.",
        "runners": "List the servers that --runner can start, and what each lacks here.",
        "download": "Download what a runner needs to build on a machine with no network.",
        "dialect": "Print the tool-call format that a chat template shows.",
    },
    "Find new faults": {
        "fuzz": "Run generated cases, and shrink each fault to a small case.",
        "generate": "Write generated cases to a folder.",
        "bisect": "Name the first build in which a case's outcome changes.",
    },
    "Share and compare results": {
        "report": "Write a bug report for each fault of a run.",
        "diff": "Show what broke and what was fixed between two runs.",
        "summary": "Print a run as Markdown, for a CI job's summary.",
        "scorecard": "Make a static site from runs, with a badge for each server.",
    },
    "Look something up": {
        "list": "List the cases or the rules.",
        "explain": "Say what a rule demands, or what a case sends and expects.",
    },
}

OPTION_GROUPS = {
    "A server that is running": "endpoint model api_key_env api_key_header header upstream_port mode",
    "A server to start": "runner server_binary server_arg gguf unconfined",
    "The scripted model's format": "dialect template",
    "What to run": "for_ api case cases client client_file costly stored repeat",
    "Gate CI": "baseline update_baseline regressions_only snapshots snapshot_update",
    "Save the results": "report target_name target_version target_released",
    "Limits": "budget stall_timeout request_timeout max_body max_wait",
}
"""The options of a run, by their names in `RunOptions`."""

# The key is a command's name, and each example is a comment with the words after `conformance`.
EXAMPLES = {
    "": {
        "Will Codex work on this server?": "run localhost:8080 --for codex",
        "Why does this request fail?": "doctor localhost:8080 request.json",
        "A command's options, with examples": "run --help",
    },
    "run": {
        "Will Codex work on this server?": "run localhost:8080 --for codex",
        "Every case, with the results saved": "run localhost:8080 --report results",
        "Start llama-server on the scripted model, in Qwen3.5's tool-call format": (
            "run --runner llama-server --dialect qwen-xml"
        ),
        "In CI: fail only on a change": "run localhost:8080 --baseline conformance.yaml",
    },
    "doctor": {
        "A request's body, or a curl command": "doctor localhost:8080 request.json",
        "What `conformance proxy --report seen` recorded": "doctor localhost:8080 seen",
    },
    "proxy": {"Then point the agent at port 9000": "proxy localhost:8080 --port 9000 --report seen"},
    "prompt": {
        "On llama-server, with your model's template": (
            "prompt --runner llama-server --template my.gguf request.json"
        ),
    },
    "check": {"A saved stream": "check answer.sse", "A browser's recording": "check session.har --json"},
    "model": {
        "For a server that loads GGUF": "model --dialect qwen-xml -o scripted.gguf",
        "For one that loads safetensors": "model --template my.jinja --format hf -o scripted",
    },
    "serve": {"To try a client by hand": "serve --runner llama-server --dialect qwen-xml --port 8080"},
    "runners": {"What can this machine start?": "runners"},
    "download": {
        "For a GPU host that has Python 3.12": (
            "download --runner reference-cuda --python-version 3.12 --platform linux-x86_64 -o downloads"
        ),
    },
    "dialect": {"The format of a model's own template": "dialect my.gguf"},
    "fuzz": {"For five minutes at most": "fuzz --runner llama-server --time-limit 300 -o found"},
    "generate": {"Then run them with `conformance run --cases drawn`": "generate --count 50 -o drawn"},
    "bisect": {
        "Two installed builds, the older first": (
            "bisect --runner llama-server --case basics/tool-call 7327 9222"
        ),
    },
    "report": {"After `conformance run --report results`": "report results -o bug-reports"},
    "diff": {"Two report folders": "diff before after"},
    "summary": {"After `conformance run --report results`": "summary results"},
    "scorecard": {"Two report folders": "scorecard before after -o site"},
    "list": {"One family of cases": "list mcp/", "The rules": "list --rules"},
    "explain": {"A rule": "explain error.late", "A case": "explain basics/tool-call --dialect qwen-xml"},
}


def examples_of(command: str) -> str:
    """Gives a command's epilog. click does not wrap a paragraph that starts with \\b."""
    pairs = (f"  # {why}\n  conformance {words}" for why, words in EXAMPLES.get(command, {}).items())
    return "\n".join(["\b", "Examples:", *pairs])


class Command(click.Command):
    """Lists a run's options under the job that each does, after the command's own."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = dict(self.option_rows(ctx))
        groups = {
            heading: [rows.pop(name) for name in names.split() if name in rows]
            for heading, names in OPTION_GROUPS.items()
        }
        for heading, group in ({"Options": [*rows.values()]} | groups).items():
            if group:
                with formatter.section(heading):
                    formatter.write_dl(group)

    def option_rows(self, ctx: click.Context) -> Iterator[tuple[str | None, tuple[str, str]]]:
        """Gives each option's name, with its flag and its help."""
        return ((each.name, row) for each in self.get_params(ctx) if (row := each.get_help_record(ctx)))
