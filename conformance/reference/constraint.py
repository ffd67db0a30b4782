"""Enforce what a request demands of the output, token by token."""

import llguidance
import numpy as np
from numpy.typing import NDArray

from .conversation import Conversation
from .errors import GenerationError
from .grammar import unenforceable
from .vocabulary import Vocabulary

_LIMITS = llguidance.LLParserLimits(
    max_items_in_row=20_000, step_lexer_fuel=2_000_000, step_max_items=500_000, verbose_errors=False
)


def is_demanded(conversation: Conversation) -> bool:
    """A request that demands nothing gets no grammar, so no schema of its tools can make it fail."""
    choice = conversation.choice
    restricted = choice.mode != "auto" or choice.among is not None
    return conversation.answer_schema is not None or any(
        restricted or tool.strict for tool in conversation.tools.values()
    )


class Constraint:
    def __init__(self, matcher: llguidance.LLMatcher, vocabulary: Vocabulary) -> None:
        self._matcher = matcher
        self._vocabulary = vocabulary

    def allows(self, token: int) -> bool:
        if token in self._vocabulary.enders:
            return self._matcher.is_accepting()
        return self._matcher.validate_tokens([token]) == 1

    def allowed(self) -> NDArray[np.bool_]:
        bits = np.frombuffer(self._matcher.compute_bitmask(), dtype=np.uint8)
        self._check()
        mask = np.unpackbits(bits, bitorder="little")[: len(self._vocabulary.pieces)].astype(np.bool_)
        mask[list(self._vocabulary.enders)] = self._matcher.is_accepting()
        return mask

    def advance(self, token: int) -> None:
        if token not in self._vocabulary.enders:
            self._matcher.consume_token(token)
            self._check()

    def _check(self) -> None:
        if self._matcher.is_error():
            raise GenerationError(f"The output constraint failed: {self._matcher.get_error()}")


class ConstraintCompiler:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._tokenizer = llguidance.LLTokenizer(llguidance.TokenizerWrapper(_PlainTokens(vocabulary)))

    def compile(self, grammar: str) -> Constraint:
        matcher = llguidance.LLMatcher(self._tokenizer, grammar, log_level=0, limits=_LIMITS)
        if matcher.is_error():
            raise unenforceable(matcher.get_error())
        return Constraint(matcher, self._vocabulary)


class _PlainTokens:
    """Shows markers to llguidance as text, so that one token or several spell them equally well."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.eos_token_id = vocabulary.eos
        self.bos_token_id = None
        self.special_token_ids = sorted(vocabulary.enders)
        self.tokens = vocabulary.pieces
        self._split = vocabulary.split

    def __call__(self, text: bytes) -> list[int]:
        return self._split(text)
