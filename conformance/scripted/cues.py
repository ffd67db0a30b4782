"""Ranks the cues so that each turn's own wins in its prompt, or says why none can."""

import functools
import graphlib
import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.errors import ScriptError
from conformance.scripted.finder import Finder
from conformance.scripted.scripts import Script, Sign

MAX_RANK = 100
MAX_LAMPS = 48
CUED: Sign = "some cue"
_SHOWN = 10


@dataclass(frozen=True)
class Scene:
    """One turn of one case."""

    where: str
    cue: str
    script: Script
    texts: set[str]


@dataclass(frozen=True)
class Cues:
    scenes: dict[str, Scene]
    ranks: dict[str, int]
    lamps: dict[Sign, int]
    """The dimension that shows each sign. Signs that never meet in a prompt share one."""
    lit_by: dict[str, set[int]]
    """Every phrase that has to be one token, with the lamps that it lights."""


def arrange(scenes: Sequence[Scene]) -> Cues:
    owners = _owners(scenes)
    signs_of: dict[str, set[Sign]] = defaultdict(set, {cue: {CUED} for cue in owners})
    for scene in scenes:
        for sign, phrases in scene.script.signs.items():
            for phrase in phrases:
                signs_of[phrase].add(sign)
    finder = Finder(signs_of)
    inside = {phrase: [span.phrase for span in finder.every(phrase)] for phrase in signs_of}
    # A phrase hides those inside it from the model, so it has to do their work too.
    signs_of = {phrase: set().union(*(signs_of[p] for p in inside[phrase])) for phrase in inside}
    acts_as = {
        phrase: max(cues, key=len)
        for phrase in inside
        if (cues := [inner for inner in inside[phrase] if inner in owners])
    }
    seen = _phrases_seen(scenes, finder, acts_as, owners)
    ranks = _ranks(scenes, [{acts_as[p] for p in phrases if p in acts_as} for phrases in seen], owners)
    lamps = _lamps(scenes, [set().union(*(signs_of[p] for p in phrases)) for phrases in seen])
    return Cues(
        scenes={phrase: owners[cue] for phrase, cue in sorted(acts_as.items())},
        ranks={phrase: ranks[cue] for phrase, cue in acts_as.items()},
        lamps=lamps,
        lit_by={phrase: {lamps[sign] for sign in signs} for phrase, signs in signs_of.items()},
    )


def _refuse(problems: Sequence[str]) -> None:
    if distinct := list(dict.fromkeys(problems)):
        more = [f"and {len(distinct) - _SHOWN} more"] if len(distinct) > _SHOWN else []
        raise ScriptError("\n".join(distinct[:_SHOWN] + more))


def _owners(scenes: Sequence[Scene]) -> dict[str, Scene]:
    owners: dict[str, Scene] = {}
    # Where scenes share a cue, the one that asks least of the prompt's end stands for all.
    scenes = sorted(scenes, key=lambda scene: not scene.script.starts_anywhere)
    _refuse(
        [
            f"{scene.where}: the cue {scene.cue!r} has another script in {owner.where}; reword one of them"
            for scene in scenes
            if (owner := owners.setdefault(scene.cue, scene)).script.versions != scene.script.versions
        ]
    )
    return owners


def _phrases_seen(
    scenes: Sequence[Scene], finder: Finder, acts_as: dict[str, str], owners: dict[str, Scene]
) -> list[set[str]]:
    spans_in = functools.cache(finder.outermost)
    homes = {p: s.where for s in scenes for phrases in s.script.signs.values() for p in phrases}
    homes |= {cue: owner.where for cue, owner in owners.items()}
    seen, problems = [], []
    for scene in scenes:
        found = [spans for text in sorted(scene.texts) if (spans := spans_in(text))]
        phrases = {span.phrase for spans in found for span in spans}
        needed = {scene.cue}.union(*scene.script.signs.values())
        problems += [
            f"{scene.where}: {a.phrase!r} ({homes[a.phrase]}) and {b.phrase!r} ({homes[b.phrase]}) "
            "overlap in the prompt, so the model can see only one; reword one of them"
            for spans in found
            for a, b in itertools.pairwise(spans)
            if b.start < a.end and a.phrase != b.phrase and needed & {a.phrase, b.phrase}
        ]
        if scene.cue not in map(acts_as.get, phrases):
            problems += [
                f"{scene.where}: the cue {scene.cue!r} is hidden inside {phrase!r}, "
                f"the cue of {homes[phrase]}; reword one of them"
                for phrase in sorted(phrases)
                if scene.cue in phrase
            ]
        seen.append(phrases)
    _refuse(problems)
    return seen


def _ranks(scenes: Sequence[Scene], rivals: Sequence[set[str]], owners: dict[str, Scene]) -> dict[str, int]:
    beats: dict[str, dict[str, Scene]] = {cue: {} for cue in owners}
    for scene, cues in zip(scenes, rivals, strict=True):
        for cue in sorted(cues - {scene.cue}):
            if owners[cue].script.versions != scene.script.versions:
                beats[scene.cue].setdefault(cue, scene)
    ranks: dict[str, int] = {}
    try:
        for cue in graphlib.TopologicalSorter(beats).static_order():
            ranks[cue] = 1 + max((ranks[loser] for loser in beats[cue]), default=0)
            if ranks[cue] > MAX_RANK:
                raise ScriptError(f"{owners[cue].where}: more than {MAX_RANK} turns in one conversation")
    except graphlib.CycleError as cycle:
        raise ScriptError(
            "these cues cannot each win in their own prompt; reword one of them:\n"
            + "\n".join(
                f"{beats[winner][loser].where}: has the cue {winner!r}, and also holds {loser!r}"
                for loser, winner in itertools.pairwise(cycle.args[1])
            )
        ) from None
    return ranks


def _lamps(scenes: Sequence[Scene], present: Sequence[set[Sign]]) -> dict[Sign, int]:
    tripwires = {sign for scene in scenes for sign in scene.script.signs if sign.startswith("phrase ")}
    everywhere = {sign for scene in scenes for sign in scene.script.signs} - tripwires
    lamps = {sign: lamp for lamp, sign in enumerate([CUED, *sorted(everywhere)])}
    meets: dict[Sign, set[Sign]] = {sign: set(lamps) for sign in sorted(tripwires)}
    for scene, others in zip(scenes, present, strict=True):
        for sign, other in itertools.product(tripwires & set(scene.script.signs), tripwires & others):
            meets[sign].add(other)
            meets[other].add(sign)
    for sign, others in meets.items():
        taken = {lamps[other] for other in others if other in lamps}
        lamps[sign] = next(lamp for lamp in itertools.count() if lamp not in taken)
        if lamps[sign] >= MAX_LAMPS:
            where = next(scene.where for scene in scenes if sign in scene.script.signs)
            raise ScriptError(f"{where}: too many tripwire phrases in one prompt")
    return lamps
