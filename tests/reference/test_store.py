"""The reference's store, as the OpenAI SDK uses it."""

import openai
import pytest

from conformance.reference.errors import RequestError
from conformance.reference.store import Store
from tests.reference.parrot import say, serving


@pytest.fixture(scope="module")
def responses():
    with serving() as client:
        yield openai.OpenAI(base_url="http://testserver/v1", api_key="none", http_client=client).responses


def test_a_conversation_outlives_the_response_that_it_continues(responses):
    first = responses.create(model="parrot", input=say("Hello."), instructions="Be brief.")
    second = responses.create(model="parrot", input="And then?", previous_response_id=first.id)
    whole = [
        {"role": "user", "content": say("Hello.")},
        *first.output,
        {"role": "user", "content": "And then?"},
    ]
    assert responses.input_tokens.count(model="parrot", input=whole).input_tokens == second.usage.input_tokens
    assert (responses.retrieve(second.id), second.previous_response_id) == (second, first.id)

    responses.delete(first.id)
    listed = list(responses.input_items.list(second.id, limit=2))
    assert [item.content[0].text for item in listed] == ["And then?", "Hello.", say("Hello.")]
    for route in (responses.retrieve, responses.delete, responses.input_items.list):
        with pytest.raises(openai.NotFoundError):
            route(first.id)
    with pytest.raises(openai.BadRequestError, match="No stored item"):
        responses.create(model="parrot", input=[{"id": first.output[0].id}])


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": "²"}, {"order": "up"}, {"after": "nothing"}])
def test_a_bad_page_is_a_400(responses, query):
    made = responses.create(model="parrot", input=say("Hello."))
    with pytest.raises(openai.BadRequestError):
        responses.input_items.list(made.id, **query)


@pytest.mark.parametrize("limits", [{"max_responses": 2}, {"max_bytes": 2500}])
def test_a_full_store_forgets_what_was_used_longest_ago(limits):
    store = Store(**limits)

    def keep(name, size=1000):
        store.keep({"id": name, "output": [{"id": f"{name}-item"}]}, [{"content": "x" * size}])

    keep("a")
    keep("b")
    store.get("a")
    keep("c")
    assert [store.get(name).response["id"] for name in "ac"] == ["a", "c"]
    with pytest.raises(RequestError):
        store.get("b")
