"""Tool calls, against the tools and the choice that the request gave."""

from collections.abc import Iterator

from conformance.apis.common.excuses import CORRUPT_STREAM_RULES, Excuse
from conformance.apis.common.request import OfferedTool
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import SuccessfulResponse
from conformance.apis.common.turn import Finish, ToolCall
from conformance.core.jsonvalues import show
from conformance.core.records.terms import Level
from conformance.core.userschema import violation
from conformance.rules.schema_keys import unenforced_key


def _declared(served: SuccessfulResponse, call: ToolCall) -> OfferedTool | None:
    offered = served.response.request.tools
    return next(
        (tool for tool in offered if (tool.name, tool.namespace) == (call.name, call.namespace)), None
    )


def _whole_calls(served: SuccessfulResponse) -> tuple[ToolCall, ...]:
    return served.turn.calls if served.turn.finish is Finish.STOP else served.turn.calls[:-1]


@rule("tools.call-ids", Level.MUST)
def calls_have_their_own_ids(served: SuccessfulResponse) -> Iterator[Problem]:
    """Each call of a turn has its own id, or results cannot be matched to calls."""
    seen = set()
    for call in served.turn.calls:
        if call.id in seen:
            yield Problem(f"two calls have the id {show(call.id)}", at=call.span)
        seen.add(call.id)


@rule(
    "tools.arguments-json",
    Level.MUST,
    explained_by={*CORRUPT_STREAM_RULES, "reply.cut"},
    excuses={Excuse.MODEL_OUTPUT, Excuse.FORCED_CALL, Excuse.UNUSUAL_SCRIPT},
)
def arguments_are_a_json_object(served: SuccessfulResponse) -> Iterator[Problem]:
    """The arguments of a finished call are a JSON object."""
    for call in _whole_calls(served):
        if call.values is None:
            yield Problem(
                f"the arguments of {show(call.name)} are not a JSON object: {call.arguments[:200]}",
                at=call.span,
                # Where several calls were merged into one, the others are missing too.
                explains=["reply.calls"] if "}{" in call.arguments else [],
            )


@rule("tools.empty-arguments", Level.SHOULD)
def no_arguments_is_an_empty_object(served: SuccessfulResponse) -> Iterator[Problem]:
    """A call with no arguments has "{}". The agents cope with "", but json.loads does not."""
    for call in _whole_calls(served):
        if not call.arguments and not call.custom:
            yield Problem(f'the arguments of {show(call.name)} are "", not "{{}}"', at=call.span)


@rule("tools.namespace", Level.MUST, excuses={Excuse.MODEL_OUTPUT})
def namespace_comes_back(served: SuccessfulResponse) -> Iterator[Problem]:
    """A call into a namespace has the bare `name` and a `namespace`; Codex runs no other spelling."""
    for call in served.turn.calls:
        if _declared(served, call):
            continue
        for tool in served.response.request.tools:
            merged = call.name.startswith(tool.namespace or "") and call.name.endswith(tool.name)
            if tool.namespace and (call.name == tool.name or merged):
                got = {"name": call.name, "namespace": call.namespace}
                yield Problem(
                    f"the call to {tool.name} of {tool.namespace} came back as {show(got)}", at=call.span
                )


@rule("tools.custom", Level.MUST, source="antirez/ds4#745")
def custom_tool_gets_a_custom_call(served: SuccessfulResponse) -> Iterator[Problem]:
    """A call to a `custom` tool is a custom_tool_call with raw `input`."""
    for call in served.turn.calls:
        if (tool := _declared(served, call)) and tool.type == "custom" and not call.custom:
            yield Problem(f"the custom tool {show(call.name)} came back as a function_call", at=call.span)


@rule("tools.choice", Level.MUST, explained_by={*CORRUPT_STREAM_RULES, "reply.cut"})
def tool_choice_is_enforced(served: SuccessfulResponse) -> Iterator[Problem]:
    """`tool_choice` binds: `required` gives a call, a name gives that call, and `none` gives none."""
    request, turn = served.response.request, served.turn
    named, choice = request.named_tool, request.tool_choice or "auto"
    asked, cause = (f"the function {named}", "named") if named else (choice, choice)
    if request.forces_a_call and not turn.calls and turn.finish is Finish.STOP:
        message = f"tool_choice ({asked}) was silently dropped: the answer is {show(turn.text)}, with no call"
        yield Problem(message, at=turn.finish_span, cause=cause)
    for call in _whole_calls(served):
        if (named and call.name != named) or (not named and choice == "none"):
            yield Problem(
                f"tool_choice was {asked}, but {show(call.name)} was called", at=call.span, cause=cause
            )


@rule("tools.one-call", Level.SHOULD)
def parallel_calls_can_be_switched_off(served: SuccessfulResponse) -> Iterator[Problem]:
    """With `parallel_tool_calls: false`, a turn has at most one call."""
    calls = served.turn.calls
    if served.response.request.parallel_calls is False and len(calls) > 1:
        yield Problem(f"parallel_tool_calls was false, and there are {len(calls)} calls", at=calls[1].span)


@rule("tools.strict", Level.MUST, explained_by=CORRUPT_STREAM_RULES)
def strict_schema_is_enforced(served: SuccessfulResponse) -> Iterator[Problem]:
    """The arguments of a `strict` tool fit its schema."""
    for call in _whole_calls(served):
        tool = _declared(served, call)
        if (
            tool
            and tool.strict
            and call.values is not None
            and (fault := violation(call.values, tool.schema, check_formats=True))
        ):
            yield Problem(
                f"the arguments of the strict tool {show(call.name)} break its schema: {fault.message}",
                at=call.span,
                cause=fault.keyword,
                fault=unenforced_key(fault.keyword),
            )
