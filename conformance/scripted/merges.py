"""Learns byte-pair merges, so that text which no case holds still takes few tokens."""

import heapq
import itertools
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

MAX_MERGES = 3500
# Close to how GPT-2's tokeniser finds words; no merge reaches across one.
_WORD = re.compile(r" ?[A-Za-z]{1,24}| ?[0-9]{1,4}| ?[!-/:-@\[-`{-~]{1,8}|\s{2,16}(?!\S)", re.ASCII)
# The words of ordinary prose, code and JSON, the most frequent first.
_COMMON_WORDS = Path(__file__).with_name("common_words.json")
# By Zipf's law a word's count is a constant over its rank. This one makes the list weigh as much as the catalogue.
_ZIPF_CONSTANT = 12_000

Pair = tuple[bytes, bytes]


def learn_merges(texts: Iterable[str], whole_words: Sequence[str], common: bool) -> list[Pair]:
    """Each of `whole_words` becomes one token. With `common`, the merges also serve text unlike `texts`."""
    counts = Counter(word for text in texts for word in _WORD.findall(text))
    if common:
        ranked = enumerate(json.loads(_COMMON_WORDS.read_bytes()), 10)
        counts.update({word: _ZIPF_CONSTANT // rank for rank, word in ranked})
    counts.update(dict.fromkeys(whole_words, counts.total() + 1))
    words = [[bytes([byte]) for byte in word.encode()] for word in counts]
    weights = list(counts.values())
    frequency: Counter[Pair] = Counter()
    homes: dict[Pair, set[int]] = defaultdict(set)
    for index, word in enumerate(words):
        for pair in itertools.pairwise(word):
            frequency[pair] += weights[index]
            homes[pair].add(index)
    queue = sorted((-count, pair) for pair, count in frequency.items())
    merges: dict[Pair, None] = {}
    while queue and len(merges) < MAX_MERGES:
        count, best = heapq.heappop(queue)
        if count == 0 or -count != frequency[best]:
            continue
        merges[best] = None
        change: Counter[Pair] = Counter()
        for index in homes.pop(best):
            for pair in itertools.pairwise(words[index]):
                change[pair] -= weights[index]
            words[index] = _merged(words[index], best)
            for pair in itertools.pairwise(words[index]):
                change[pair] += weights[index]
                homes[pair].add(index)
        for pair, difference in change.items():
            if difference:
                frequency[pair] += difference
                heapq.heappush(queue, (-frequency[pair], pair))
    return list(merges)


def _merged(word: list[bytes], pair: Pair) -> list[bytes]:
    result: list[bytes] = []
    for symbol in word:
        if result and (result[-1], symbol) == pair:
            result[-1] += symbol
        else:
            result.append(symbol)
    return result
