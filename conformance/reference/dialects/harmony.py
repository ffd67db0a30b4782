"""gpt-oss: a turn is a run of messages, whose headers say whether each is reasoning, text or a call."""

import re

from ..conversation import Conversation, Json, Tool
from ..grammar import GAP, Grammar, either, lacking, literal
from .base import Dialect, Turn, one_call_a_message
from .json_calls import read_arguments
from .scanner import NAME_CHARACTER, Scanner, Step

_MESSAGE_ENDS = ("<|end|>", "<|call|>", "<|return|>")
_RECIPIENT = rf"to=(?:functions\.)?({NAME_CHARACTER}++)"
_HEADER = rf"(?:<\|constrain\|>\w*|<\|\w+\|>|assistant|analysis|commentary|final|json|code|{_RECIPIENT}|\s)*+"
_REFUSES_BOTH = re.compile("Cannot pass both|but not both")
_NEXT = '"<|start|>assistant"'


class Harmony(Dialect):
    opener = "<|message|>"
    enders = ("<|call|>", "<|return|>")

    def adapt(self, messages: list[Json]) -> list[Json]:
        for message in messages:
            if "reasoning_content" in message:
                message["thinking"] = message["reasoning_content"]
                if "tool_calls" in message and message["content"] and _REFUSES_BOTH.search(self.template):
                    # OpenAI's template has one place for the two, and refuses a message with both.
                    message["thinking"] += "\n\n" + message["content"]
                    message["content"] = ""
        return one_call_a_message(messages)

    def read(self, source: Scanner, turn: Turn, thinking: bool) -> Step[None]:
        while not (yield from source.at_end()):
            parts: list[str] = []
            has_body = yield from source.until((self.opener,), parts.append)
            header = "".join(parts)
            recipient = re.search(_RECIPIENT, header)
            is_header = re.fullmatch(_HEADER, header)
            if not is_header or (recipient and not has_body):
                # A marker was lost, and the header holds what the model meant to say.
                turn.text(header)
            if not has_body:
                return
            if recipient and turn.tools and "{" not in header:
                turn.start_call(recipient[1])
                source.mark()
                if not (yield from self.read_calls(source, turn)):
                    turn.text((header if is_header else "") + self.opener + source.since_mark())
                # What is not the arguments is shown as text, so that nothing is lost.
                yield from source.until(_MESSAGE_ENDS, turn.text)
            elif "<|channel|>analysis" in header and not recipient:
                # The start of the next message ends reasoning that the model did not close.
                yield from source.until((*_MESSAGE_ENDS, "<|start|>"), turn.reasoning)
            else:
                yield from source.until(_MESSAGE_ENDS, turn.text)

    def read_calls(self, source: Scanner, turn: Turn) -> Step[bool]:
        if not (
            (yield from read_arguments(source, turn.arguments)) or (yield from source.peek(*_MESSAGE_ENDS))
        ):
            return False
        turn.end_call()
        return True

    def grammar(self, conversation: Conversation, thinking: bool) -> str:
        grammar = Grammar()
        analysis = f'"<|channel|>analysis<|message|>" {grammar.through("<|end|>")} {_NEXT}'
        return grammar.source(f"({analysis})? {either(self.answers(grammar, conversation))}")

    def answers(self, grammar: Grammar, conversation: Conversation) -> list[str]:
        answers = []
        preamble = ""
        if conversation.choice.mode != "required":
            if conversation.answer_schema is not None:
                body = f"{GAP} {grammar.json(conversation.answer_schema)} {GAP}"
            else:
                body = grammar.terminal(lacking(*_MESSAGE_ENDS)) + "?"
                preamble = f'("<|channel|>commentary<|message|>" {grammar.through("<|end|>")} {_NEXT})?'
            answers.append(f'"<|channel|>final" /( ?<\\|constrain\\|>json)?<\\|message\\|>/ {body}')
        if tools := conversation.callable_tools:
            answers.append(f"{preamble} {self.calls_grammar(grammar, tools)}")
        return answers

    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        def call(tool: Tool) -> str:
            recipient, channel = literal(f" to=functions.{tool.shown_name}"), '"<|channel|>commentary"'
            header = grammar.terminal(
                f'({recipient} {channel} | {channel} {recipient}) " "? "<|constrain|>"? "json"? "<|message|>"'
            )
            return f"{header} {GAP} {grammar.arguments(tool)}"

        one = grammar.rule(either(map(call, tools)))
        return f'{one} ("<|end|>" {_NEXT} {one})*'
