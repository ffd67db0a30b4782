"""From a dialect and a conversation to every prompt that a server may fairly give the model.

Theory of operation. A template has no single rendering of a request. `variables` finds the switches that the request
leaves open, and `forms` the fair ways to fit a conversation to a template. Each combination is rendered, and `layout`
finds where each part of the request stands in it. `habits` learns the rest once for each template, such as the
markup that opens each role. `conformance.rules.prompt_diff` holds a server's prompt to the result.
"""

from conformance.scripted.expected_prompt.conversation import Conversation
from conformance.scripted.expected_prompt.expect import NoRenderingError, expect_prompt
from conformance.scripted.expected_prompt.request import conversation_of

__all__ = ["Conversation", "NoRenderingError", "conversation_of", "expect_prompt"]
