"""Cases and a dialect, compiled to all that a model file needs short of its numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from conformance.catalog import Case
from conformance.catalog.padding import FILLER_WORDS, sentences
from conformance.errors import ScriptError
from conformance.scripted.cues import CUED, Cues, Scene, arrange
from conformance.scripted.dialect import Dialect
from conformance.scripted.expressible import left_out
from conformance.scripted.merges import learn_merges
from conformance.scripted.passages import choose_passages, schema_texts
from conformance.scripted.phrases import HANDSHAKE, NO_CUE, Handshake
from conformance.scripted.prompts import Prompts
from conformance.scripted.scripts import has_script, plain_script, scripts_digest, turn_script
from conformance.scripted.steps import Stage, Step, steps_of
from conformance.scripted.template import Template, Thinking, load_template
from conformance.scripted.vocabulary import Kind, Vocabulary, spell

MAX_TOKENS = 2**15
MAX_RULES = 100_000


@dataclass(frozen=True)
class Rule:
    """With this cue on top, these lamps dark and these last tokens, say `token`; failing that, `second`."""

    cue: int | None
    dark: frozenset[int]
    after: tuple[int, ...]
    token: int
    second: int | None = None


@dataclass(frozen=True)
class Program:
    dialect: Dialect
    template: str
    vocabulary: Vocabulary
    ranks: dict[int, int]
    lit_by: dict[int, set[int]]
    rules: list[Rule]


def compile_program(cases: Sequence[Case], dialect: Dialect, template_file: Path | None) -> Program:
    template = load_template(dialect, template_file)
    handshake = Handshake(
        dialect.name, scripts_digest(cases, dialect.name), template.thinking is not Thinking.NEVER
    )
    # The API and streaming change neither the scripts nor the texts.
    distinct = {(case.name, case.labels, case.path): case for case in cases}
    said = [
        case for _, case in sorted(distinct.items()) if not left_out(case, dialect.name, handshake.reasoning)
    ]
    greeting = plain_script(handshake.answer, dialect, template.thinking)
    scenes = [Scene("the handshake", HANDSHAKE, greeting, {HANDSHAKE}), *_scenes(said, dialect, template)]
    cues = arrange(scenes)
    last_token = dialect.split(template.ending)[-1]
    vocabulary = _vocabulary(said, scenes, cues, dialect, template, last_token)
    stage = Stage(
        ending=template.ending.encode(),
        last_token=last_token.encode(),
        think_closer=_think_closer(dialect, template),
        like_closer=dialect.answers_after.encode() if dialect.answers_after else None,
        unsayable={
            p.encode()
            for p in (*cues.lit_by, *dialect.control)
            if spell(p.encode()) == p or p in dialect.control
        },
    )
    rules = [Rule(None, frozenset(), (), vocabulary.ids[dialect.end])]
    special = {token.encode(): vocabulary.ids[token] for token in dialect.special}

    def token_id(data: bytes) -> int:
        return special[data] if data in special else vocabulary.add(spell(data), Kind.ORDINARY)

    def rule(cue: str | None, step: Step) -> Rule:
        dark = frozenset(cues.lamps[sign] for sign in (step.lacking if cue else [CUED]))
        second = None if step.second is None else token_id(step.second)
        after = tuple(map(token_id, step.after))
        return Rule(vocabulary.ids[cue] if cue else None, dark, after, token_id(step.token), second)

    rules += [rule(None, step) for step in steps_of(plain_script(NO_CUE, dialect, template.thinking), stage)]
    for cue, script in cues.scripts.items():
        try:
            rules += [rule(cue, step) for step in steps_of(script, stage)]
        except ScriptError as error:
            raise ScriptError(f"{next(s.where for s in scenes if s.script is script)}: {error}") from None
        if len(vocabulary) > MAX_TOKENS or len(rules) > MAX_RULES:
            raise ScriptError(
                f"the scripts need more than {MAX_RULES} tokens, or {MAX_TOKENS} different ones; "
                "compile fewer cases at once, or write long values with `split: whole`"
            )
    return Program(
        dialect,
        template.source,
        vocabulary,
        {vocabulary.ids[cue]: rank for cue, rank in cues.ranks.items()},
        {vocabulary.ids[phrase]: lamps for phrase, lamps in cues.lit_by.items()},
        rules,
    )


def _scenes(cases: Sequence[Case], dialect: Dialect, template: Template) -> Iterator[Scene]:
    prompts = Prompts()
    for case in cases:
        labels = f" [{'-'.join(case.labels)}]" if case.labels else ""
        for index, (turn, texts) in enumerate(zip(case.spec.turns, prompts.by_turn(case), strict=True)):
            if has_script(turn) and turn.cue_phrase:
                where = f"{case.path}{labels}, turn {index + 1}"
                try:
                    yield Scene(
                        where, turn.cue_phrase, turn_script(case, index, dialect, template.thinking), texts
                    )
                except UnicodeEncodeError:
                    raise ScriptError(f"{where}: no model can write half a surrogate pair as text") from None


def _think_closer(dialect: Dialect, template: Template) -> bytes | None:
    opened = template.thinking is Thinking.OPENED
    return dialect.reasoning.close.strip().encode() if opened and dialect.reasoning else None


def _vocabulary(
    cases: Sequence[Case],
    scenes: Sequence[Scene],
    cues: Cues,
    dialect: Dialect,
    template: Template,
    last_token: str,
) -> Vocabulary:
    texts = sorted(set().union(*(scene.texts for scene in scenes)))
    tools = {id(tool): tool for case in cases for offered in case.tools for tool in offered}
    verbatim = sorted({*schema_texts(tools.values()), *dialect.split(template.sample)} - set(dialect.special))
    # A tripwire's phrase may end in a closer, which no text of the case holds.
    stems = {run for phrase in cues.lit_by for run in dialect.split(phrase) if len(run.strip()) > 3}
    passages = choose_passages(texts, verbatim, {*cues.lit_by, *stems, *dialect.special})
    whole_words = ["\n\n", *(f" {word}" for word in FILLER_WORDS)]
    vocabulary = Vocabulary(learn_merges([*sentences(), *texts, *verbatim], whole_words))
    phrases = {*cues.lit_by, *dialect.special, *([last_token] if last_token.strip() else [])}
    # Some tokenisers try these in the order of their ids, and others the longest first.
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)):
        vocabulary.add(phrase, Kind.CONTROL if phrase in dialect.control else Kind.PHRASE)
    for passage in passages:
        vocabulary.add(passage, Kind.PASSAGE)
    return vocabulary
