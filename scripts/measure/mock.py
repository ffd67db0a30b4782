"""Answers a task's requests as the scripted model would, with no server, through a fault if one is given."""

import json
import re

from conformance.core.jsonvalues import Json
from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.engine.real_clients.relay import Send
from conformance.engine.real_clients.task import Task
from tests.faults.fault import Behaviour, Visit
from tests.faults.reply import Reply
from tests.faults.writer import Call, Said, write

_ID = re.compile(rb'"(chatcmpl-|resp_|item_|msg_|call0)(?=\d+")')


def scripted(task: Task, behaviour: Behaviour = Visit.forward) -> Send:
    def send(request: Request) -> Exchange:
        turn = task.turn_of(request.body)

        def upstream(body: Json) -> Reply:
            expected = task.expectations[turn]
            calls = [Call(each.name, json.dumps(each.arguments), each.namespace) for each in expected.calls]
            said = Said(expected.text, calls, expected.reasoning, input_tokens=len(request.body) // 4)
            return write(request.api, said, stream=bool(body.get("stream")), size=8)

        try:
            reply = behaviour(Visit(request.api, json.loads(request.body), upstream, {"turn": turn}))
        except ConnectionError as error:
            return Exchange(request=request, ending=Ending.BROKEN, detail=str(error))
        # The writer's ids are the same in every turn, and some clients merge what has one id.
        return exchange_of(request, reply.with_body(_ID.sub(rb'"\g<1>%d' % turn, reply.body)))

    return send


def exchange_of(request: Request, reply: Reply) -> Exchange:
    return Exchange(
        request=request,
        status=reply.status,
        headers={"content-type": reply.content_type},
        body=reply.body,
        ending=Ending.BROKEN if reply.ending == "reset" else Ending.COMPLETE,
    )
