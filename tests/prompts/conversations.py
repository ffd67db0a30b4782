"""Conversations that can show damage to a prompt, in the form that chat templates take."""

from conformance.scripted.expected_prompt import Conversation


def system(text):
    return {"role": "system", "content": text}


def developer(text):
    return {"role": "developer", "content": text}


def user(text):
    return {"role": "user", "content": text}


def parts(*texts):
    return [{"type": "text", "text": text} for text in texts]


def assistant(text="", *calls, reasoning=None):
    message = {"role": "assistant", "content": text}
    return (
        message
        | ({"tool_calls": list(calls)} if calls else {})
        | ({"reasoning_content": reasoning} if reasoning else {})
    )


def call(number, name, **arguments):
    return {"id": f"call{number:05}", "type": "function", "function": {"name": name, "arguments": arguments}}


def result(number, text):
    return {"role": "tool", "tool_call_id": f"call{number:05}", "content": text}


def tool(name, description, required, **properties):
    schema = {"type": "object", "properties": properties, "required": required}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": schema}}


READ = tool(
    "read_file",
    "Returns a file's lines. Give a path from the project's root, and never one that leaves it. A long file comes in "
    "pages, so ask again with a later first line until a page is short. A binary file is refused with its size & type.",
    ["path"],
    path={"type": "string", "description": "Where the file is, such as <root>/café.py"},
    mode={"type": "string", "enum": ["plain", "numbered"], "description": "How each line is shown"},
    first={"type": "integer", "minimum": 1, "default": 1, "description": "The line to start at"},
)
PAY = tool(
    "send_payment",
    "Pays an invoice.",
    ["payee", "amount"],
    payee={"type": "string", "description": "Who gets the money"},
    amount={"type": "number", "description": "The sum in euros"},
    details={
        "type": "object",
        "description": "What the bank is told",
        "properties": {
            "speed": {
                "type": "string",
                "enum": ["instant", "overnight"],
                "description": "When it should arrive",
            },
            "shares": {"type": "array", "items": {"type": "number"}},
        },
    },
)
TOOLS = [READ, PAY]
RULES = " ".join(f"Rule {number}: keep answer {number} short and exact." for number in range(1, 61))
SOURCE = 'def total(rows):\n    if not rows:\n\treturn 0\n\n    return sum(row["net"] for row in rows)  # \\n'
LOG = "\n".join(f"{number:03} worker {number % 7} finished job {number * 37}" for number in range(80))
MARKUP = "<b>Zürich</b> & 東京 – a < b > c, 'single' \"double\" 😀"


def _loop(*messages):
    return Conversation(
        [system("You maintain a ledger."), user("Check the books, please."), *messages], TOOLS
    )


CONVERSATIONS = {
    "one-question": Conversation([user("What is the capital of Peru?")]),
    "several-turns": Conversation(
        [
            system(RULES),
            user("Name a river in Spain."),
            assistant("The Ebro flows there."),
            user("And one in Poland?"),
            assistant("That would be the Vistula."),
            user("Which of them is longer?"),
        ]
    ),
    "parallel-results": _loop(
        assistant("", call(1, "read_file", path="north.txt"), call(2, "read_file", path="south.txt")),
        result(1, "The north office earned 410 euros."),
        result(2, "Down south they lost 95 euros."),
    ),
    "two-steps": _loop(
        assistant("", call(1, "read_file", path="north.txt")),
        result(1, "The north office earned 410 euros."),
        assistant("", call(2, "read_file", path="south.txt", mode="numbered")),
        result(2, "Down south they lost 95 euros."),
    ),
    "long-result": _loop(assistant("", call(1, "read_file", path="jobs.log")), result(1, LOG)),
    "indented-result": _loop(
        assistant("", call(1, "read_file", path="total.py")), result(1, f"  {SOURCE}\n")
    ),
    "markup": _loop(assistant("", call(1, "read_file", path="Zürich <1> & 東京.txt")), result(1, MARKUP)),
    "numbers": _loop(
        assistant(
            "",
            call(
                1,
                "send_payment",
                payee="Ines",
                amount=123456.78,
                details={"shares": [1000000, 0.1234567891, -2.5e-07]},
            ),
        ),
        result(1, "Paid."),
        assistant("", call(2, "send_payment", payee="Omar", amount=1000000)),
        result(2, "Paid as well."),
    ),
    "json-values": _loop(
        assistant(
            "",
            call(
                1,
                "send_payment",
                payee='Line one\n  "two" \\ três',
                amount=9007199254740993,
                details={
                    "speed": "instant",
                    "urgent": True,
                    "draft": False,
                    "memo": None,
                    "shares": [],
                    "bank": {},
                },
            ),
        ),
        result(1, '{"status": "sent", "fee": 0.50}'),
    ),
    "text-beside-a-call": _loop(
        assistant("I will open the ledger first.", call(1, "read_file", path="ledger.txt")),
        result(1, "Nothing is overdue."),
    ),
    "text-after-a-result": _loop(
        assistant("", call(1, "read_file", path="ledger.txt")),
        result(1, "Nothing is overdue."),
        user("Also count the pages."),
    ),
    "reasoning": _loop(
        assistant("They balance.", reasoning="Both columns add up to the same sum."),
        user("Now look at the ledger."),
        assistant(
            "",
            call(1, "read_file", path="ledger.txt"),
            reasoning="The ledger has to be read before I answer.",
        ),
        result(1, "Nothing is overdue."),
    ),
    "thinking-off": Conversation(
        [user("What is the capital of Peru?")], variables={"enable_thinking": False}
    ),
    "thinking-on": Conversation([user("What is the capital of Peru?")], variables={"enable_thinking": True}),
    "later-system": Conversation(
        [
            system("You maintain a ledger."),
            user("Check the books, please."),
            assistant("They balance."),
            system("From now on, answer in French."),
            user("And the cash?"),
        ]
    ),
    "developer": Conversation(
        [system("You maintain a ledger."), developer("Never round a sum."), user("Check the books, please.")]
    ),
    "text-parts": _loop(
        assistant("", call(1, "read_file", path="ledger.txt")),
        result(1, parts("The first page", "and the second")),
        assistant("Two pages."),
        user(parts("Read them aloud", "slowly please")),
        user("Then stop."),
    ),
}
