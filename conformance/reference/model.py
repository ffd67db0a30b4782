"""Everything that can refuse a conversation. It all runs before the first header is sent."""

from .constraint import ConstraintCompiler, is_demanded
from .conversation import Conversation
from .dialects.base import Dialect, Parser
from .errors import RequestError
from .generation import Generation
from .sampler import Sampler
from .template import ChatTemplate
from .vocabulary import Vocabulary


class Model:
    def __init__(self, name: str, template: str, dialect: Dialect, vocabulary: Vocabulary, context: int):
        self.name = name
        self.context = context
        self._dialect = dialect
        self._vocabulary = vocabulary
        self._template = ChatTemplate(template, dialect, vocabulary)
        self._constraints = ConstraintCompiler(vocabulary)

    def prepare(self, conversation: Conversation) -> Generation:
        if any(token >= len(self._vocabulary.pieces) for token in conversation.sampling.logit_bias):
            raise RequestError("names a token that the model does not have", "logit_bias")
        prompt = self._template.render(conversation)
        if self._vocabulary.far_exceeds(prompt, self.context):
            raise self._overflow("far more")
        tokens = self._vocabulary.tokenise(prompt)
        if not tokens:
            raise RequestError("The conversation renders as an empty prompt.")
        room = self.context - len(tokens)
        if room < 1:
            raise self._overflow(str(len(tokens)))
        thinking = self._dialect.opens_reasoning(prompt)
        constraint = None
        if is_demanded(conversation):
            constraint = self._constraints.compile(self._dialect.grammar(conversation, thinking))
        return Generation(
            conversation,
            tokens,
            min(room, conversation.max_tokens or room),
            Sampler(conversation.sampling, constraint),
            Parser(
                self._dialect,
                conversation.tools if conversation.callable_tools else {},
                thinking,
                bool(constraint),
            ),
            self._vocabulary,
        )

    def count(self, conversation: Conversation) -> int:
        prompt = self._template.render(conversation)
        if self._vocabulary.far_exceeds(prompt, 8 * self.context):
            raise self._overflow("far more")
        return len(self._vocabulary.tokenise(prompt))

    def _overflow(self, size: str) -> RequestError:
        return RequestError(
            f"This model's maximum context length is {self.context} tokens, but the input has {size} "
            "tokens, which exceeds the context window or leaves no room to answer.",
            code="context_length_exceeded",
        )
