"""A legal way to write a request is refused, or spoils the answer."""

from tests.faults.fault import Visit, fault
from tests.faults.reply import Reply
from tests.faults.writer import Said, retell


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
