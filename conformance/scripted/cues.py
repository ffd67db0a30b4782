"""Ranks the cues so that each turn's own wins in its prompt, or says why none can."""

import functools
import graphlib
import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.core.errors import ScriptError
from conformance.scripted.finder import Finder
from conformance.scripted.scripts import PromptFlag, Script

MAX_RANK = 100
# A head carries 64 values, and 17 of them are taken.
MAX_FLAGS = 47
CUED = PromptFlag("some cue")
_SHOWN = 10


@dataclass(frozen=True)
class CompiledTurn:
    """One turn of one case."""

    where: str
    cue: str
    script: Script
    texts: set[str]


@dataclass(frozen=True)
class Cues:
    compiled_turns: dict[str, CompiledTurn]
    ranks: dict[str, int]
    flag_dims: dict[PromptFlag, int]
    """The dimension that holds each flag. Flags that are never set in the same prompt share one."""
    flags_of_token: dict[str, set[int]]
    """Each phrase that has to be one token maps to the dimensions that it sets."""


def arrange(compiled_turns: Sequence[CompiledTurn]) -> Cues:
    owners = _owners(compiled_turns)
    flags_of: dict[str, set[PromptFlag]] = defaultdict(set, {cue: {CUED} for cue in owners})
    for compiled in compiled_turns:
        for flag, phrases in compiled.script.flags.items():
            for phrase in phrases:
                flags_of[phrase].add(flag)
    finder = Finder(flags_of)
    inside = {phrase: [span.phrase for span in finder.every(phrase)] for phrase in flags_of}
    # A phrase hides those inside it from the model, so it has to do their work too.
    flags_of = {phrase: set().union(*(flags_of[p] for p in inside[phrase])) for phrase in inside}
    acts_as = {
        phrase: max(cues, key=len)
        for phrase in inside
        if (cues := [inner for inner in inside[phrase] if inner in owners])
    }
    seen = _phrases_seen(compiled_turns, finder, acts_as, owners)
    ranks = _ranks(
        compiled_turns, [{acts_as[p] for p in phrases if p in acts_as} for phrases in seen], owners
    )
    flag_dims = _assign_dims(
        compiled_turns, [set().union(*(flags_of[p] for p in phrases)) for phrases in seen]
    )
    return Cues(
        compiled_turns={phrase: owners[cue] for phrase, cue in sorted(acts_as.items())},
        ranks={phrase: ranks[cue] for phrase, cue in acts_as.items()},
        flag_dims=flag_dims,
        flags_of_token={phrase: {flag_dims[flag] for flag in flags} for phrase, flags in flags_of.items()},
    )


def _refuse(problems: Sequence[str]) -> None:
    if distinct := list(dict.fromkeys(problems)):
        more = [f"and {len(distinct) - _SHOWN} more"] if len(distinct) > _SHOWN else []
        raise ScriptError("\n".join(distinct[:_SHOWN] + more))


def _owners(compiled_turns: Sequence[CompiledTurn]) -> dict[str, CompiledTurn]:
    owners: dict[str, CompiledTurn] = {}
    # If turns share a cue, the script that allows the most endings of the prompt serves them all.
    compiled_turns = sorted(compiled_turns, key=lambda compiled: not compiled.script.starts_anywhere)
    _refuse(
        [
            f"{compiled.where}: the cue {compiled.cue!r} has another script in {owner.where}; reword one of them"
            for compiled in compiled_turns
            if (owner := owners.setdefault(compiled.cue, compiled)).script.versions
            != compiled.script.versions
        ]
    )
    return owners


def _phrases_seen(
    compiled_turns: Sequence[CompiledTurn],
    finder: Finder,
    acts_as: dict[str, str],
    owners: dict[str, CompiledTurn],
) -> list[set[str]]:
    spans_in = functools.cache(finder.outermost)
    homes = {p: s.where for s in compiled_turns for phrases in s.script.flags.values() for p in phrases}
    homes |= {cue: owner.where for cue, owner in owners.items()}
    seen, problems = [], []
    for compiled in compiled_turns:
        found = [spans for text in sorted(compiled.texts) if (spans := spans_in(text))]
        phrases = {span.phrase for spans in found for span in spans}
        needed = {compiled.cue}.union(*compiled.script.flags.values())
        problems += [
            f"{compiled.where}: {a.phrase!r} ({homes[a.phrase]}) and {b.phrase!r} ({homes[b.phrase]}) "
            "overlap in the prompt, so the model can see only one; reword one of them"
            for spans in found
            for a, b in itertools.pairwise(spans)
            if b.start < a.end and a.phrase != b.phrase and needed & {a.phrase, b.phrase}
        ]
        if compiled.cue not in map(acts_as.get, phrases):
            problems += [
                f"{compiled.where}: the cue {compiled.cue!r} is hidden inside {phrase!r}, "
                f"the cue of {homes[phrase]}; reword one of them"
                for phrase in sorted(phrases)
                if compiled.cue in phrase
            ]
        seen.append(phrases)
    _refuse(problems)
    return seen


def _ranks(
    compiled_turns: Sequence[CompiledTurn], rivals: Sequence[set[str]], owners: dict[str, CompiledTurn]
) -> dict[str, int]:
    beats: dict[str, dict[str, CompiledTurn]] = {cue: {} for cue in owners}
    for compiled, cues in zip(compiled_turns, rivals, strict=True):
        for cue in sorted(cues - {compiled.cue}):
            if owners[cue].script.versions != compiled.script.versions:
                beats[compiled.cue].setdefault(cue, compiled)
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


def _assign_dims(
    compiled_turns: Sequence[CompiledTurn], present: Sequence[set[PromptFlag]]
) -> dict[PromptFlag, int]:
    tripwires = {flag for compiled in compiled_turns for flag in compiled.script.flags if flag.is_tripwire}
    everywhere = {flag for compiled in compiled_turns for flag in compiled.script.flags} - tripwires
    flag_dims = {flag: dim for dim, flag in enumerate([CUED, *sorted(everywhere)])}
    meets: dict[PromptFlag, set[PromptFlag]] = {flag: set(flag_dims) for flag in sorted(tripwires)}
    for compiled, others in zip(compiled_turns, present, strict=True):
        # A turn's own phrases count even if no text of the case holds them, because the template may write them.
        own = tripwires & set(compiled.script.flags)
        for flag, other in itertools.product(own, own | (tripwires & others)):
            meets[flag].add(other)
            meets[other].add(flag)
    for flag, others in meets.items():
        taken = {flag_dims[other] for other in others if other in flag_dims}
        flag_dims[flag] = next(dim for dim in itertools.count() if dim not in taken)
        if flag_dims[flag] >= MAX_FLAGS:
            where = next(compiled.where for compiled in compiled_turns if flag in compiled.script.flags)
            raise ScriptError(f"{where}: too many tripwire phrases in one prompt")
    return flag_dims
