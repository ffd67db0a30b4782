"""Requests that are about forms of JSON Schema."""

import json

from conformance.core.records.terms import Mode
from tests.faults.writer import refusal
from tests.rules.build import CHAT, Examples, case, says

SCHEMA = {"properties": {"first": {"enum": ["start"]}, "item01": {"type": "integer", "maximum": 5}}}
STRICT = {"type": "json_schema", "json_schema": {"strict": True, "schema": SCHEMA}}


def answered(reply, support="strict", mode=Mode.SCRIPTED, **wants):
    form = {"name": "a bound", "support": support, "properties": ["item01"]}
    wants |= {"answer": "served-or-refused", "violates_request": True, "schema_forms": [form]}
    return case(reply, wants | {"text": '{"first": "start", "item01": 5}'}, mode, response_format=STRICT)


def gave(value, first="start", **more):
    return answered(says(CHAT, json.dumps({"first": first, "item01": value})), **more)


EXAMPLES = {
    "schema.enforced": Examples(
        fires=[gave(6), gave(6, mode=Mode.ANY_MODEL), gave(5, first="begin")],
        quiet=[gave(5), gave(4), gave(6, first="begin", mode=Mode.ANY_MODEL)],
    ),
    "schema.valid-value": Examples(
        fires=[gave(0), answered(says(CHAT, '{"first": "start", "item01": 0', cut=True))],
        quiet=[gave(5), gave(6), gave(0, mode=Mode.ANY_MODEL)],
    ),
    "schema.refused": Examples(
        fires=[answered(refusal(CHAT, "Unsupported"), provoked_by="a bound")],
        quiet=[answered(refusal(CHAT, "Unsupported"), "ordinary", provoked_by="a bound"), gave(5)],
    ),
}
