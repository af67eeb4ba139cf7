"""Seeded rewordings of a text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from inlieu.bundle.schema import Flag, Subject
from inlieu.errors import QueryError
from inlieu.methods.base import Method
from inlieu.results import Edit, Variant, edited
from inlieu.text.fitting import Slot
from inlieu.text.grammar import is_counted, is_negative
from inlieu.text.morphology import Morphology
from inlieu.text.sentence import Occurrence
from inlieu.text.tokens import normalise

MAX_VARIANTS = 1000
CHOICES = 5  # substitutes to draw from, for each word
NEAR_BEST = 0.5  # none is drawn that scores less than this share of the word's best
# From under this share of the least score, context seldom lifts a word to it, so it is not ranked.
HOPELESS = 0.85
# The least chance that a word is meant in a sense for which its substitute is a true synonym
SURE, SURE_OF_FACT = 0.5, 0.85
ATTEMPTS = 4  # draws for each variant asked for, since a draw may repeat an earlier one


class Choices(dict[int, list[tuple[Edit, float]]]):
    """For each of a text's words, its edits and their weights. Only those drawn are ranked."""

    def __init__(self, method: Method, text: str, words: list[Occurrence], floor: float) -> None:
        self._method, self._text, self._words, self._floor = method, text, words, floor

    def __missing__(self, index: int) -> list[tuple[Edit, float]]:
        method, target, floor = self._method, self._words[index], self._floor
        found = self[index] = []
        if not (synonyms := _true_synonyms(method, target, floor)):
            return found
        slot = None
        for word, score, _, _ in zip(*method.substitutes(target)):
            if score < floor or len(found) == CHOICES:
                break
            if word in synonyms and not is_negative(lemma := method.inventory.spelling(word)):
                slot = slot or Slot(method.inventory, method.morphology, self._text, target)
                if form := slot.inflected(lemma):
                    found.append((slot.edit(form), score**2 + 1e-9))
                    floor = max(floor, NEAR_BEST * score)
        return found

    def draw(self, random: Random, wanted: int) -> tuple[Edit, ...]:
        edits: list[Edit] = []
        for _, index in sorted([(random.random(), index) for index in range(len(self._words))]):
            if len(edits) == wanted:
                break
            if options := self[index]:
                edits += random.choices(*zip(*options))
        return tuple(sorted(edits))


def _true_synonyms(method: Method, target: Occurrence, floor: float) -> set[int]:
    """Those that can be used unread. Words for people stay, and so does a number's unit."""
    if not (drop_ins := method.drop_ins(target.lemma, target.pos)):
        return set()
    if method.usual_best(target.lemma, target.pos) < HOPELESS * floor:
        return set()
    inventory, sure = method.inventory, SURE
    guard = inventory.guard(target.lemma, target.pos)
    if guard and guard.subject and not inventory.has_flag(target.lemma, Flag.TERM):
        if guard.subject == Subject.PEOPLE or is_counted(target.context.sentence, target.first):
            return set()
        # "Spouse" can stand for "wife" but not the reverse, so it says less.
        sure, itself = SURE_OF_FACT, inventory.number(target.lemma)
        drop_ins = {
            word: senses
            for word, senses in drop_ins.items()
            if itself in method.drop_ins(inventory.spelling(word), target.pos)
        }
    chances = method.posterior(target)
    return {w for w, senses in drop_ins.items() if sum([chances.get(s, 0) for s in senses]) >= sure}


def variants(
    method: Method,
    text: str,
    words: list[Occurrence],
    n: int,
    rate: float,
    seed: int,
    protect: tuple[str, ...],
    min_score: float | None,
) -> list[Variant]:
    if not 0 <= n <= MAX_VARIANTS:
        raise QueryError(f"n must be between 0 and {MAX_VARIANTS}, not {n}")
    if not 0 <= rate <= 1:
        raise QueryError(f"rate is a share of the words, between 0 and 1, not {rate}")
    floor = method.good_score if min_score is None else min_score
    choices = Choices(method, text, _unprotected(method.morphology, text, words, protect), floor)
    # Seeded by the text too, so that a text's variants do not depend on its place in a file.
    random = Random(" ".join([str(seed), *normalise(text).split()]).encode(errors="replace"))
    wanted = max(1, round(rate * len(words))) if rate else 0
    drawn: dict[str, Variant] = {}
    for _ in range(n * ATTEMPTS):
        if len(drawn) == n or not (edits := choices.draw(random, wanted)):
            break
        variant = Variant(edited(text, edits), edits)
        drawn.setdefault(variant.text, variant)
    return list(drawn.values())


def _unprotected(
    morphology: Morphology, text: str, words: Sequence[Occurrence], protect: tuple[str, ...]
) -> list[Occurrence]:
    """Negations stay, and so does a protected word or phrase, in any form."""
    words = [word for word in words if not is_negative(word.lemma)]
    if not protect:
        return words
    pattern = _protection(morphology, protect)
    covered = {place for match in pattern.finditer(text) for place in range(*match.span())}
    return [word for word in words if covered.isdisjoint(range(*word.as_target(text)[-2:]))]


@lru_cache(8)
def _protection(morphology: Morphology, protect: tuple[str, ...]) -> re.Pattern[str]:
    def in_any_form(word: str) -> str:
        forms = {word, *morphology.forms(normalise(word))}
        return f"(?:{'|'.join(map(re.escape, sorted(forms)))})"

    longest_first = sorted(filter(str.strip, protect), key=len, reverse=True)
    phrases = (r"\s+".join(map(in_any_form, phrase.split())) for phrase in longest_first)
    return re.compile(rf"(?<!\w)(?:{'|'.join(phrases)})(?!\w)", re.IGNORECASE)
