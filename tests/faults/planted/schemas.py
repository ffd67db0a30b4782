"""Forms of JSON Schema that are refused, ignored or misread."""

from collections.abc import Callable

from tests.faults.fault import Visit, fault
from tests.faults.planted.refusals import GRAMMAR, refuse
from tests.faults.reply import Json, Reply, objects


def pattern_has(*texts: str) -> Callable[[Json], bool]:
    return lambda schema: any(text in str(schema.get("pattern")) for text in texts)


def remove(visit: Visit, matches: Callable[[Json], object], *keywords: str) -> None:
    for schema in [*filter(matches, objects(visit.request))]:
        for keyword in keywords:
            schema.pop(keyword, None)


@fault("error.refused", "schemas/every-form[chat-plain-escapes]", reports=["ggml-org/llama.cpp#27397"])
def escaped_slash_refused(visit: Visit) -> Reply | None:
    return refuse(visit, pattern_has(r"\/b"), GRAMMAR)


@fault(
    "error.status-5xx",
    "schemas/every-form-offered[messages-stream-all]",
    reports=["lmstudio-ai/lmstudio-bug-tracker#2180"],
)
def property_named_items_breaks_the_template(visit: Visit) -> Reply | None:
    return refuse(visit, lambda schema: "items" in (schema.get("properties") or ()), "Not a function", 500)


@fault("error.refused", "schemas/every-form-offered[messages-stream-all]", reports=["ollama/ollama#18226"])
def escaped_slash_refused_in_an_array(visit: Visit) -> Reply | None:
    has_it = pattern_has(r"a\/b")
    return refuse(visit, lambda schema: any(map(has_it, objects(schema.get("items")))), GRAMMAR)


@fault("schema.refused", "structured/every-form[chat-plain-escapes]", reports=["ggml-org/llama.cpp#27580"])
def digit_class_refused_in_an_answer(visit: Visit) -> Reply | None:
    return refuse(visit, pattern_has(r"\d{", r"\D"), GRAMMAR)


@fault("schema.enforced", "structured/every-form[chat-plain-sizes]", reports=["vllm-project/vllm#45592"])
def length_ignored_beside_a_pattern(visit: Visit) -> None:
    remove(visit, lambda schema: "pattern" in schema, "minLength", "maxLength")


@fault("schema.enforced", "structured/every-form[chat-plain-open]", reports=["vllm-project/vllm#57550"])
def pattern_ignored_without_a_type(visit: Visit) -> None:
    remove(visit, lambda schema: "type" not in schema, "pattern")


@fault("schema.enforced", "structured/every-form[chat-plain-unions]", reports=["vllm-project/vllm#56556"])
def all_of_with_several_branches_ignored(visit: Visit) -> None:
    remove(visit, lambda schema: len(schema.get("allOf", ())) > 1, "allOf")


@fault("schema.enforced", "structured/every-form-in-a-tool[chat-plain-patterns]")
def every_pattern_ignored(visit: Visit) -> None:
    remove(visit, lambda schema: True, "pattern")


@fault(
    "schema.enforced", "structured/every-form[chat-plain-rare-patterns]", reports=["ggml-org/llama.cpp#19051"]
)
def grammar_dropped_on_a_needless_escape(visit: Visit) -> None:
    if any(map(pattern_has(r"^\!"), objects(visit.request))):
        del visit.request["response_format"]


@fault("schema.enforced", "schemas/every-form-required[chat-plain-disputed]")
def required_call_dropped_on_a_named_group(visit: Visit) -> None:
    if any(map(pattern_has("(?<"), objects(visit.request))):
        del visit.request["tool_choice"]


@fault("schema.valid-value", "structured/every-form[chat-plain-bounds]")
def maximum_read_as_exclusive(visit: Visit) -> None:
    for schema in objects(visit.request):
        if schema.get("maximum") == -3:
            schema["exclusiveMaximum"] = schema.pop("maximum")


@fault("schema.valid-value", "schemas/every-form[chat-plain-references]")
def reference_with_an_escape_read_as_a_string(visit: Visit) -> None:
    for schema in objects(visit.request):
        if "~" in str(schema.get("$ref")):
            schema |= {"type": "string"}
            del schema["$ref"]
