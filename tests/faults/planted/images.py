"""Images that are refused, lost or mixed up."""

import json

from tests.faults.fault import Visit, fault
from tests.faults.planted.refusals import refuse
from tests.faults.reply import Json, Reply, objects

REACHES = "image.reaches-model"
SEVERAL = [f"images/several[{api}-stream]" for api in ("chat", "responses", "messages")]


def is_image(part: object) -> bool:
    return isinstance(part, dict) and part.get("type") in ("image", "image_url", "input_image")


def lists_with_images(value: object) -> list[list[Json]]:
    held = (inner for each in objects(value) for inner in each.values())
    return [each for each in held if isinstance(each, list) and any(map(is_image, each))]


def replace_images(value: object, text: str = "") -> None:
    for parts in lists_with_images(value):
        kind = "input_text" if any(part["type"] == "input_image" for part in parts) else "text"
        parts[:] = [{"type": kind, "text": text} if is_image(part) else part for part in parts]


@fault(
    "error.refused",
    "codex/image-result[responses-stream]",
    "images/tool-results[responses-stream]",
    reports=["ggml-org/llama.cpp#23465", "ggml-org/llama.cpp#28847"],
)
def image_in_an_output_refused(visit: Visit) -> Reply | None:
    return refuse(visit, lambda item: any(map(is_image, item.get("output", ()))), "An output has to be text")


@fault("error.refused", "images/user-message[responses-plain]")
def images_refused_on_one_api(visit: Visit) -> Reply | None:
    return refuse(visit, lambda part: part.get("type") == "input_image", "Unknown part")


@fault(REACHES, "images/user-message[messages-plain]")
def images_dropped_on_one_api(visit: Visit) -> None:
    if visit.api == "messages":
        replace_images(visit.request)


@fault(REACHES, "claude-code/image-result[messages-stream]", reports=["ggml-org/llama.cpp#22536"])
def image_in_a_result_dropped(visit: Visit) -> None:
    replace_images([each for each in objects(visit.request) if each.get("type") == "tool_result"])


@fault(REACHES, "codex/image-result[responses-stream]")
def output_with_an_image_given_as_json(visit: Visit) -> None:
    for item in objects(visit.request):
        if isinstance(item.get("output"), list):
            item["output"] = json.dumps(item["output"])


@fault(REACHES, SEVERAL[0])
def images_of_earlier_turns_dropped(visit: Visit) -> None:
    replace_images(visit.history[:-1], "(an image)")


@fault(REACHES, SEVERAL[1])
def images_swapped(visit: Visit) -> None:
    for parts in lists_with_images(visit.request):
        images = [part for part in parts if is_image(part)]
        parts[:] = [images.pop() if is_image(part) else part for part in parts]


@fault(REACHES, "images/user-message[chat-plain]")
def cache_is_keyed_by_the_text_alone(visit: Visit) -> Reply:
    key = json.loads(json.dumps(visit.request))
    replace_images(key)
    return visit.memory.setdefault(json.dumps(key), visit.forward())


@fault("image.place", SEVERAL[2])
def images_put_before_the_text(visit: Visit) -> None:
    for parts in lists_with_images(visit.request):
        parts.sort(key=lambda part: not is_image(part))


@fault("error.status-5xx", "images/damaged[chat-stream]")
def damaged_image_is_a_500(visit: Visit) -> Reply | None:
    return refuse(visit, lambda part: 0 < len(part.get("url", "")) < 60, "Failed to load the image", 500)
