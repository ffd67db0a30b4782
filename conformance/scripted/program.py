"""Cases and a dialect, compiled to all that a model file needs short of its numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from conformance.catalog import Case
from conformance.errors import ScriptError
from conformance.scripted.cues import CUED, Cues, Scene, arrange
from conformance.scripted.dialect import Dialect
from conformance.scripted.expressible import left_out
from conformance.scripted.phrases import HANDSHAKE, NO_CUE, Handshake
from conformance.scripted.prompts import Prompts
from conformance.scripted.scripts import has_script, plain_script, scripts_digest, turn_script
from conformance.scripted.steps import Stage, Step, steps_of
from conformance.scripted.template import Template, Thinking, load_template
from conformance.scripted.vocabulary import Vocabulary, prompt_vocabulary, spell

MAX_TOKENS = 2**15
MAX_RULES = 100_000
# Templates end a prompt in a special token, perhaps with one of these after it.
_BLANKS = (b"\n", b"\n\n")


@dataclass(frozen=True)
class Rule:
    """With this cue on top, these lamps dark and these last tokens, say `token`; or else one of `instead`."""

    cue: int | None
    dark: frozenset[int]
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
    lit_by: dict[int, set[int]]
    rules: list[Rule]
    prompt_ends: set[int]
    ways_out: list[int]
    """What the model prefers, best first, once a server has forced it off its script."""


def compile_program(cases: Sequence[Case], dialect: Dialect, template_file: Path | None) -> Program:
    template = load_template(dialect, template_file)
    reasons = template.thinking is not Thinking.NEVER
    # The API and streaming change neither the scripts nor the texts.
    distinct = {(case.name, case.labels, case.path): case for case in cases}
    said = [case for _, case in sorted(distinct.items()) if not left_out(case, dialect.name, reasons)]
    handshake = Handshake(dialect.name, scripts_digest(cases, dialect.name), reasons)
    greeting = plain_script(handshake.answer, dialect, template.thinking)
    scenes = [Scene("the handshake", HANDSHAKE, greeting, {HANDSHAKE}), *_scenes(said, dialect, template)]
    cues = arrange([replace(scene, texts=scene.texts | {template.sample}) for scene in scenes])
    texts = set[str]().union(*(scene.texts for scene in scenes))
    tools = {id(tool): tool for case in said for offered in case.tools for tool in offered}
    vocabulary = prompt_vocabulary(texts, tools.values(), cues.lit_by, dialect, template)
    ways_out = [vocabulary.said(text.encode()) for text in _ways_out(dialect)]
    ends = {vocabulary.ids[token] for token in (*dialect.special, template.last_token) if token.strip()}
    return Program(
        dialect,
        template.source,
        vocabulary,
        ranks={vocabulary.ids[cue]: rank for cue, rank in cues.ranks.items()},
        lit_by={vocabulary.ids[phrase]: lamps for phrase, lamps in cues.lit_by.items()},
        rules=_rules(cues, vocabulary, dialect, template),
        prompt_ends=ends | set(map(vocabulary.said, _BLANKS)),
        ways_out=ways_out,
    )


def _scenes(cases: Sequence[Case], dialect: Dialect, template: Template) -> Iterator[Scene]:
    prompts = Prompts()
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
            yield Scene(where, turn.cue_phrase, script, texts)


def _ways_out(dialect: Dialect) -> list[str]:
    """Whatever closes the turn, the call or the value."""
    calls = dialect.calls
    call_end = calls.call.partition("$arguments")[2] + calls.close
    value_end = (calls.argument or "").partition("$value")[2]
    # Free text would take the later ones for ever, so what closes it comes first.
    thought_end = '"' + dialect.reasoning.close if dialect.reasoning and not value_end else ""
    closing = [value_end, thought_end, '"', call_end, "}", "]", ">\n", ",", "0"]
    return list(dict.fromkeys(filter(None, [dialect.end, calls.end, *closing])))


def _rules(cues: Cues, vocabulary: Vocabulary, dialect: Dialect, template: Template) -> list[Rule]:
    stage = _stage(cues, dialect, template)

    def rule(cue: str | None, step: Step, starts_anywhere: bool) -> Rule:
        return Rule(
            cue=vocabulary.ids[cue] if cue else None,
            dark=frozenset(cues.lamps[sign] for sign in (step.lacking if cue else [CUED])),
            after=tuple(map(vocabulary.said, step.after)),
            token=vocabulary.said(step.token),
            instead=tuple(map(vocabulary.said, step.instead)),
            only_after_prompt=not (step.after or starts_anywhere),
        )

    uncued = plain_script(NO_CUE, dialect, template.thinking)
    rules = [rule(None, step, starts_anywhere=True) for step in steps_of(uncued, stage)]
    for cue, scene in cues.scenes.items():
        try:
            steps = steps_of(scene.script, stage)
        except ScriptError as error:
            raise ScriptError(f"{scene.where}: {error}") from None
        rules += [rule(cue, step, scene.script.starts_anywhere) for step in steps]
        if len(vocabulary) > MAX_TOKENS or len(rules) > MAX_RULES:
            raise ScriptError(
                f"the scripts need more than {MAX_RULES} tokens, or {MAX_TOKENS} different ones; "
                "compile fewer cases at once, or write long values with `split: whole`"
            )
    return rules


def _stage(cues: Cues, dialect: Dialect, template: Template) -> Stage:
    opened = dialect.reasoning if template.thinking is Thinking.OPENED else None
    # A said token is spelt in GPT-2's way, so it is a phrase's token only where that changes nothing.
    phrases = [phrase for phrase in cues.lit_by if spell(phrase.encode()) == phrase]
    return Stage(
        ending=template.ending.encode(),
        last_token=template.last_token.encode(),
        think_closer=opened.close.strip().encode() if opened else None,
        like_closer=dialect.answers_after.encode() if dialect.answers_after else None,
        unsayable={text.encode() for text in (*phrases, *dialect.control)},
    )
