"""Render the GGUF's chat template in a sandbox."""

import json
import re
from datetime import datetime
from typing import Any, NoReturn

from jinja2 import TemplateError, meta
from jinja2.sandbox import SandboxedEnvironment

from .conversation import Conversation, Json, Message, Tool
from .dialects.base import Dialect
from .errors import RequestError, StartupError
from .history import normalise, shows_later_system
from .jsontext import salvage_arguments
from .vocabulary import Vocabulary


class ChatTemplate:
    def __init__(self, source: str, dialect: Dialect, vocabulary: Vocabulary) -> None:
        # This tag of transformers only marks what was trained on.
        source = re.sub(r"{%(-?) *(?:end)?generation *(-?)%}", r"{#\1 \2#}", source)
        environment = SandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        environment.filters["tojson"] = _to_json
        environment.globals |= {"raise_exception": _refuse, "strftime_now": _now}
        try:
            self._template = environment.from_string(source)
        except TemplateError as error:
            raise StartupError(f"the model's chat template does not compile: {error}") from None
        self._shows_tools = "tools" in meta.find_undeclared_variables(environment.parse(source))
        self._system_in_place = self._shows_tools and shows_later_system(
            lambda messages: self._template.render(messages=messages, bos_token="", eos_token="")
        )
        self._dialect = dialect
        self._vocabulary = vocabulary

    def render(self, conversation: Conversation) -> str:
        tools = [_tool(tool) for tool in conversation.tools.values()]
        messages = conversation.messages
        if tools and not self._shows_tools:
            messages = [*messages, Message("system", self._dialect.describe_tools(tools))]
        history = normalise(messages, self._system_in_place)
        names = {call.id: call.name for message in history for call in message.calls}
        variables = conversation.template_options | {
            "messages": self._dialect.adapt([_message(message, names) for message in history])
        }
        if tools:
            variables["tools"] = tools
        variables = self._vocabulary.defuse(variables) | {
            "add_generation_prompt": True,
            "bos_token": self._vocabulary.bos_text,
            "eos_token": self._vocabulary.eos_text,
        }
        try:
            return self._template.render(variables)
        except Exception as error:  # A template is a program, and can raise anything at odd input.
            raise RequestError(f"The model's chat template refused the conversation: {error}") from None


def _tool(tool: Tool) -> Json:
    function = {"name": tool.shown_name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def _message(message: Message, names: dict[str, str]) -> Json:
    shown: Json = {"role": message.role, "content": message.text}
    if message.reasoning:
        shown["reasoning_content"] = message.reasoning
    if message.calls:
        shown["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": salvage_arguments(call.arguments)},
            }
            for call in message.calls
        ]
    if message.role == "tool":
        shown |= {"tool_call_id": message.call_id, "name": names.get(message.call_id, "")}
    return shown


def _to_json(value: Any, ensure_ascii: bool = False, **options: Any) -> str:
    """Jinja's own filter sorts keys and escapes HTML; models were trained on neither."""
    return json.dumps(value, ensure_ascii=ensure_ascii, **options)


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)


def _now(layout: str) -> str:
    return datetime.now().strftime(layout)
