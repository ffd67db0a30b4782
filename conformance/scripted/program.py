"""Compiles cases and a dialect to everything that a model file needs except its weights."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from conformance.catalog.case import Case
from conformance.catalog.controls import control_case
from conformance.catalog.images import holds_images
from conformance.core.errors import ScriptError
from conformance.core.mirror_reply import MIRROR_CUE
from conformance.scripted.cues import CUED, CompiledTurn, Cues, arrange
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.renderer import BUILT_IN
from conformance.scripted.dialects.template import Template, Thinking, analyse_template
from conformance.scripted.expressible import left_out
from conformance.scripted.loops import LOOP_CUES, Loops, add_loops, add_words
from conformance.scripted.phrases import HANDSHAKE, NO_CUE, Handshake
from conformance.scripted.prompts import Prompts
from conformance.scripted.scripts import Script, has_script, plain_script, scripts_digest, turn_script
from conformance.scripted.served_format import ServedFormat, keep_template
from conformance.scripted.steps import WINDOW, PromptEnding, steps_of
from conformance.scripted.unseen import unseen_cases
from conformance.scripted.vocabulary import BLANKS, Vocabulary, prompt_vocabulary, spell

MAX_TOKENS = 2**15
MAX_TRANSITIONS = 100_000


@dataclass(frozen=True)
class Transition:
    """One row of the table. If `cue` ranks highest, the flags are absent and the last tokens are `after`,
    the model says `token`. If the server forbids that, it says one of `instead`."""

    cue: int | None
    flags_absent: frozenset[int]
    after: tuple[int, ...]
    token: int
    instead: tuple[int, ...]
    only_after_prompt: bool
    """The last token has to be one of the program's `prompt_ends`."""


@dataclass(frozen=True)
class Program:
    dialect: Dialect
    template: str
    vocabulary: Vocabulary
    ranks: dict[int, int]
    flags_of_token: dict[int, set[int]]
    transitions: list[Transition]
    prompt_ends: set[int]
    closing_tokens: list[int]
    """The tokens that the model prefers, best first, once a server has forced it off its script."""
    loops: Loops | None
    """A small model has the mirror and the draws only if it needs them."""
    coded_tokens: int
    """The tokens before this id have a code of their own."""


def compile_program(
    cases: Sequence[Case], dialect: Dialect, small: bool = False, texts: Collection[str] = ()
) -> Program:
    """A `small` model has fewer tokens for prompts, so it reads text that its cases lack slowly.

    The model reads `texts` in as few tokens as its cases' own.
    """
    template = analyse_template(dialect)
    reasons = template.thinking is not Thinking.NEVER
    # The API and streaming change neither the scripts nor the texts.
    controls = [control_case("", stream=False, with_call=with_call) for with_call in (False, True)]
    distinct = {(case.name, case.labels, case.path): case for case in (*cases, *controls)}
    said = [case for _, case in sorted(distinct.items()) if not left_out(case, dialect, reasons)]
    handshake = Handshake(dialect.name, scripts_digest(cases, dialect), reasons)
    hello = plain_script(handshake.answer, dialect, template.thinking)
    turns = [turn for case in cases for turn in case.spec.turns]
    has_loops = not small or not turns or texts or any(turn.mirror or turn.expect.draws for turn in turns)
    has_loops = has_loops or any(holds_images(case.spec) for case in cases)
    has_loops = has_loops or any(case.names_replies for case in cases)
    prompts = Prompts()
    compiled_turns = [
        CompiledTurn("the handshake", HANDSHAKE, hello, {HANDSHAKE}),
        *_compile_turns(said, prompts, dialect, template),
    ]
    cues = arrange(
        [replace(compiled, texts=compiled.texts | {template.sample}) for compiled in compiled_turns]
    )
    texts = {*texts, HANDSHAKE}.union(*(turn for case in said for turn in prompts.by_turn(case)))
    flags_of_token = cues.flags_of_token | {cue: {cues.flag_dims[CUED]} for cue in LOOP_CUES}
    ranks = cues.ranks | dict.fromkeys(LOOP_CUES, max(cues.ranks.values()) + 1)
    # A prompt may hold both, and then the mirror wins.
    ranks[MIRROR_CUE] += 1
    tools = {id(tool): tool for case in said for offered in case.tools for tool in offered}
    vocabulary = prompt_vocabulary(texts, tools.values(), flags_of_token, dialect, template, small)
    closing_tokens = [vocabulary.said(text.encode()) for text in _closing_texts(dialect)]
    ends = {vocabulary.ids[token] for token in (*dialect.special, template.last_token) if token.strip()}
    table = _Table(cues, vocabulary, dialect, template)
    loops = add_loops(vocabulary, dialect, template) if has_loops else None
    table.transitions += [
        Transition(vocabulary.ids[cue], frozenset(), after, token, instead=(), only_after_prompt=False)
        for cue, rows in (loops.rows if loops else {}).items()
        for after, token in rows.items()
    ]
    table.transitions += _way_out_of_a_string(dialect, vocabulary, ends)
    failures = table.add_cases()
    if dialect.template.parent == BUILT_IN:
        if failures:
            raise ScriptError(next(iter(failures.values())))
    else:
        # Nobody wrote the cases for this format, so one that it cannot say is left out.
        failed = {case.name for case in said if any(turn.cue_phrase in failures for turn in case.spec.turns)}
        keep_template(dialect.template_source)
        served = ServedFormat.of(dialect, template, unseen_cases(said, dialect), sorted(failed))
        hello = plain_script(replace(handshake, format=served.pack()).answer, dialect, template.thinking)
    table.add(HANDSHAKE, hello)
    ends |= {vocabulary.said(blank.encode()) for blank in BLANKS}
    coded_tokens = len(vocabulary)
    if loops:
        add_words(loops, vocabulary, dialect)
    return Program(
        dialect,
        dialect.template_source,
        vocabulary,
        ranks={vocabulary.ids[cue]: rank for cue, rank in ranks.items()},
        flags_of_token={vocabulary.ids[phrase]: flag_dims for phrase, flag_dims in flags_of_token.items()},
        transitions=table.transitions,
        prompt_ends=ends,
        closing_tokens=closing_tokens,
        loops=loops,
        coded_tokens=coded_tokens,
    )


def _compile_turns(
    cases: Sequence[Case], prompts: Prompts, dialect: Dialect, template: Template
) -> Iterator[CompiledTurn]:
    for case in cases:
        labels = f" [{'-'.join(case.labels)}]" if case.labels else ""
        for index, (turn, texts) in enumerate(zip(case.spec.turns, prompts.by_turn(case), strict=True)):
            if not (has_script(turn) and turn.cue_phrase):
                continue
            where = f"{case.path}{labels}, turn {index + 1}"
            try:
                script = turn_script(case, index, dialect, template.thinking)
            except UnicodeEncodeError:
                raise ScriptError(f"{where}: no model can write half a surrogate pair as text") from None
            yield CompiledTurn(where, turn.cue_phrase, script, texts)


def _value_end(dialect: Dialect) -> str:
    return (dialect.calls.argument or "").partition("$value")[2]


def _way_out_of_a_string(dialect: Dialect, vocabulary: Vocabulary, prompt_ends: set[int]) -> list[Transition]:
    """Inside a JSON string a value's closing tag closes nothing, and the model would repeat it without end."""
    if not _value_end(dialect) or (tag := vocabulary.said(_value_end(dialect).encode())) in prompt_ends:
        return []
    quote = vocabulary.said(b'"')
    return [Transition(None, frozenset(), (tag,) * WINDOW, quote, instead=(), only_after_prompt=False)]


def _closing_texts(dialect: Dialect) -> list[str]:
    """Lists the texts that close the turn, the call or the value."""
    calls = dialect.calls
    call_end = calls.call.partition("$arguments")[2] + calls.close
    value_end = _value_end(dialect)
    # Free text would take the later ones for ever, so what closes it comes first.
    thought_end = '"' + dialect.reasoning.close if dialect.reasoning and not value_end else ""
    closing = [value_end, thought_end, '"', call_end, "}", "]", ">\n", ",", "0"]
    return list(dict.fromkeys(filter(None, [dialect.end, calls.end, *closing])))


class _Table:
    def __init__(self, cues: Cues, vocabulary: Vocabulary, dialect: Dialect, template: Template) -> None:
        self._cues, self._vocabulary = cues, vocabulary
        self._prompt_end = prompt_ending(dialect, template, cues.flags_of_token)
        self.transitions: list[Transition] = []
        self.add(None, plain_script(NO_CUE, dialect, template.thinking))

    def add_cases(self) -> dict[str, str]:
        """Adds every script. Returns, by cue, why any could not be laid out."""
        failures = {}
        for cue, compiled in self._cues.compiled_turns.items():
            try:
                if cue != HANDSHAKE:
                    self.add(cue, compiled.script)
            except ScriptError as error:
                failures[compiled.cue] = f"{compiled.where}: {error}"
            if len(self._vocabulary) > MAX_TOKENS or len(self.transitions) > MAX_TRANSITIONS:
                raise ScriptError(
                    f"the scripts need more than {MAX_TRANSITIONS} tokens, or {MAX_TOKENS} different ones; "
                    "compile fewer cases at once, or write long values with `split: whole`"
                )
        return failures

    def add(self, cue: str | None, script: Script) -> None:
        said = self._vocabulary.said
        self.transitions += [
            Transition(
                cue=self._vocabulary.ids[cue] if cue else None,
                flags_absent=frozenset(
                    self._cues.flag_dims[flag] for flag in (step.lacking if cue else [CUED])
                ),
                after=tuple(map(said, step.after)),
                token=said(step.token),
                instead=tuple(map(said, step.instead)),
                only_after_prompt=not (step.after or script.starts_anywhere),
            )
            for step in steps_of(script, self._prompt_end)
        ]


def prompt_ending(dialect: Dialect, template: Template, cued: Collection[str] = ()) -> PromptEnding:
    opened = dialect.reasoning if template.thinking is Thinking.OPENED else None
    # A said token is spelt in GPT-2's way, so it is a phrase's token only where that changes nothing.
    phrases = [phrase for phrase in cued if spell(phrase.encode()) == phrase]
    return PromptEnding(
        ending=template.ending.encode(),
        last_token=template.last_token.encode(),
        think_closer=opened.close.strip().encode() if opened else None,
        alt_think_end=dialect.answers_after.encode() if dialect.answers_after else None,
        reserved={text.encode() for text in (*phrases, *dialect.control, *dialect.other_tokens)},
        other_blocks=tuple(
            (tuple(map(str.encode, dialect.split(block.opener))), block.closer.encode())
            for block in template.other_blocks
        ),
    )
