"""A dialect's TOML against text that is written out here."""

import pytest

from conformance.core.records.script import Call
from conformance.scripted.dialects.dialect import Calls
from conformance.scripted.dialects.load import DIALECTS, load_dialect
from conformance.scripted.dialects.pieces import joined
from conformance.scripted.dialects.writing import write_part
from conformance.scripted.program import compile_program
from conformance.scripted.scripts import spoken
from tests.scripted.helpers import make_cases, note, one_turn

ARGUMENTS = {"city": "Bern", "days": 2}
JSON = '{"city": "Bern", "days": 2}'
WRITTEN = {
    "hermes": f'<tool_call>\n{{"name": "forecast", "arguments": {JSON}}}\n</tool_call>',
    "qwen-xml": "<tool_call>\n<function=forecast>\n<parameter=city>\nBern\n</parameter>\n"
    "<parameter=days>\n2\n</parameter>\n</function>\n</tool_call>",
    "glm": "<tool_call>forecast<arg_key>city</arg_key><arg_value>Bern</arg_value>"
    "<arg_key>days</arg_key><arg_value>2</arg_value></tool_call>",
    "llama3": f'{{"name": "forecast", "parameters": {JSON}}}',
    "mistral": f"[TOOL_CALLS]forecast[ARGS]{JSON}",
    "deepseek": f"<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>forecast<｜tool▁sep｜>"
    f"{JSON}<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
    "deepseek-v4": '\n\n<｜DSML｜tool_calls>\n<｜DSML｜invoke name="forecast">\n'
    '<｜DSML｜parameter name="city" string="true">Bern</｜DSML｜parameter>\n'
    '<｜DSML｜parameter name="days" string="false">2</｜DSML｜parameter>\n</｜DSML｜invoke>\n</｜DSML｜tool_calls>',
    "gemma4": '<|tool_call>call:forecast{city:<|"|>Bern<|"|>,days:2}<tool_call|>',
    "kimi": "<|tool_calls_section_begin|><|tool_call_begin|>functions.forecast:0<|tool_call_argument_begin|>"
    f"{JSON}<|tool_call_end|><|tool_calls_section_end|>",
    "harmony": f"<|channel|>commentary to=functions.forecast <|constrain|>json<|message|>{JSON}",
}


@pytest.mark.parametrize("name", DIALECTS)
def test_a_call_is_written_in_the_familys_format(name):
    pieces = write_part([Call(call="forecast", arguments=ARGUMENTS)], 0, load_dialect(name))
    assert joined(pieces).decode() == WRITTEN[name]


def test_a_dialect_that_has_no_name_in_the_package_compiles(tmp_path):
    (case,) = make_cases(tmp_path, a=one_turn("Save this short note.", note("a")))
    calls = Calls(call="<tool_call>$name $arguments</tool_call>")
    own = load_dialect("hermes").model_copy(update={"name": "mine", "calls": calls})
    assert spoken(case, 0, own) == '<tool_call>save_note {"text": "a"}</tool_call>'
    assert compile_program([case], own).dialect is own
