"""Seeded rewordings of a text."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from random import Random
from typing import TYPE_CHECKING

from inlieu.errors import QueryError
from inlieu.results import Edit, Variant, edited
from inlieu.text.fitting import Slot
from inlieu.text.grammar import is_negative
from inlieu.text.sentence import Occurrence
from inlieu.text.tokens import normalise

if TYPE_CHECKING:
    from inlieu.lexicon import Lexicon

MAX_VARIANTS = 1000
CHOICES = 5  # substitutes to draw from, for each word
NEAR_BEST = 0.5  # none is drawn that scores less than this share of the word's best
ATTEMPTS = 4  # draws for each variant asked for, since a draw may repeat an earlier one


def check(n: int, rate: float) -> None:
    if not 0 <= n <= MAX_VARIANTS:
        raise QueryError(f"n must be between 0 and {MAX_VARIANTS}, not {n}")
    if not 0 <= rate <= 1:
        raise QueryError(f"rate is a share of the words, between 0 and 1, not {rate}")


def variants(
    lexicon: "Lexicon",
    text: str,
    n: int,
    rate: float,
    seed: int,
    protect: tuple[str, ...],
    min_score: float | None,
    method: str | None,
) -> list[Variant]:
    check(n, rate)
    ranker = lexicon.method(method, "safe")
    floor = ranker.good_score if min_score is None else min_score
    words = list(lexicon.occurrences(text, ranker.window))
    free = _unprotected(text, words, protect)

    @cache
    def choices(index: int) -> list[tuple[Edit, float]]:
        slot = Slot(lexicon.inventory, lexicon.morphology, text, free[index])
        found: list[tuple[Edit, float]] = []
        for lemma, score, _, sources in zip(*ranker.substitutes(free[index])):
            if (
                score < floor
                or len(found) == CHOICES
                or (found and score < NEAR_BEST * found[0][1])
            ):
                break
            # A word that no dictionary lists for it is often a mere sibling: "tea" for "coffee".
            if sources and not is_negative(lemma) and (form := slot.inflected(lemma)):
                found.append((slot.edit(form), score))
        return found

    # Seeded by the text too, so that a text's variants do not depend on its place in a file.
    random = Random(f"{seed} {normalise(text).split()}")
    wanted = max(1, round(rate * len(words))) if rate else 0
    drawn: dict[str, Variant] = {}
    for _ in range(n * ATTEMPTS):
        if len(drawn) == n or not (edits := _draw(random, len(free), wanted, choices)):
            break
        variant = Variant(edited(text, edits), edits)
        drawn.setdefault(variant.text, variant)
    return list(drawn.values())


def _draw(
    random: Random, words: int, wanted: int, choices: Callable[[int], list[tuple[Edit, float]]]
) -> tuple[Edit, ...]:
    """Only the words that are drawn have their substitutes ranked."""
    edits: list[Edit] = []
    for index in random.sample(range(words), words):
        if len(edits) == wanted:
            break
        if options := choices(index):
            edits.append(random.choices(options, [score**2 + 1e-9 for _, score in options])[0][0])
    return tuple(sorted(edits))


def _unprotected(
    text: str, words: Sequence[Occurrence], protect: tuple[str, ...]
) -> list[Occurrence]:
    """Negations stay, and so does a protected word, in any form, and all of a protected phrase."""
    words = [word for word in words if not is_negative(word.lemma)]
    if not protect:
        return words
    lemmas, pattern = _protection(protect)
    covered = {place for match in pattern.finditer(text) for place in range(*match.span())}
    return [
        word
        for word in words
        if lemmas.isdisjoint([word.lemma, *word.lemma.split()])
        and covered.isdisjoint(range(*word.as_target(text)[-2:]))
    ]


@lru_cache(8)
def _protection(protect: tuple[str, ...]) -> tuple[frozenset[str], re.Pattern[str]]:
    longest_first = sorted(filter(str.strip, protect), key=len, reverse=True)
    phrases = (r"\s+".join(map(re.escape, phrase.split())) for phrase in longest_first)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(phrases)})(?!\w)", re.IGNORECASE)
    return frozenset(normalise(word.strip()) for word in protect), pattern
