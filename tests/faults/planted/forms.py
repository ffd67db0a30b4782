"""A legal way to write a request is refused, or spoils the answer."""

from tests.faults.fault import Visit, fault
from tests.faults.planted.refusals import refuse
from tests.faults.reply import Json, Reply, objects
from tests.faults.writer import Said, refusal, retell


@fault(
    "reply.text",
    "forms/thinking-off[chat-plain-template-enable_thinking]",
    reports=["ggml-org/llama.cpp#27134"],
)
def answer_comes_as_reasoning_with_thinking_off(visit: Visit) -> Reply | None:
    def move(said: Said) -> None:
        said.text, said.reasoning = "", said.text

    is_off = visit.request.get("chat_template_kwargs", {}).get("enable_thinking") is False
    return retell(visit.forward(), move) if is_off and "response_format" not in visit.request else None


@fault("error.refused", "forms/served[responses-stream]", reports=["lmstudio-ai/lmstudio-bug-tracker#1576"])
def text_without_a_format_refused(visit: Visit) -> Reply | None:
    lacks_it = "format" not in visit.request.get("text", {"format": None})
    return refusal(visit.api, "text.format: Required") if lacks_it else None


@fault("error.status-5xx", "forms/served[chat-plain]")
def tool_without_a_description_is_a_500(visit: Visit) -> Reply | None:
    functions = [tool["function"] for tool in visit.request.get("tools", ())]
    return (
        refusal(visit.api, "KeyError", 500) if any("description" not in each for each in functions) else None
    )


@fault("error.refused", "forms/served[messages-plain]")
def cache_control_inside_a_result_refused(visit: Visit) -> Reply | None:
    def is_marked(block: Json) -> bool:
        inner = objects(block.get("content")) if block.get("type") == "tool_result" else ()
        return any(each.get("cache_control") for each in inner)

    return refuse(visit, is_marked, "Extra inputs are not permitted")


@fault("prompt.tripwire", "forms/served[responses-plain]")
def second_part_of_a_result_dropped(visit: Visit) -> None:
    for item in visit.history:
        if isinstance(item.get("output"), list):
            del item["output"][1:]


@fault("error.ignorable", "forms/ignorable[responses-plain]")
def phase_refused(visit: Visit) -> Reply | None:
    return refuse(visit, lambda item: item.get("phase") == "commentary", "Unknown parameter")


@fault("error.status-5xx", "forms/refusable[chat-plain]")
def audio_part_is_a_500(visit: Visit) -> Reply | None:
    return refuse(visit, lambda part: part.get("type") == "input_audio", "Audio is not supported", 500)
