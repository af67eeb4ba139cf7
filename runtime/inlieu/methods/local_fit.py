"""How well each candidate fits the words next to its place, and those that it is tied to."""

import numpy as np

from inlieu.bundle.arrays import MAX_WORDS, Array
from inlieu.bundle.inventory import Inventory
from inlieu.caching import cached
from inlieu.text.roles import ROLES, neighbours
from inlieu.text.sentence import Occurrence
from inlieu.text.tokens import normalise

FORM_TAGS = ("", "NNS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS")
SENTENCE_EDGE = MAX_WORDS - 1  # as a word's number; the one below it is for unknown forms
PMI_STEP = 0.08
UNSEEN = -1.5  # the PMI of two words that the language model has not seen together

_FORM = {tag: place for place, tag in enumerate(FORM_TAGS)}
_ROLE = {name: place for place, name in enumerate(ROLES)}
_EDGES = frozenset({"", ".", "!", "?", ";", ":", '"', "--", "—", "(", ")", "``", "''"})


class LocalFit:
    def __init__(self, inventory: Inventory) -> None:
        bundle, self._number = inventory.bundle, inventory.number
        self._starts = bundle["bigrams.starts"].cast("I")
        self._words = Array.read(bundle, "bigrams.words").values
        self._pmi = Array.read(bundle, "bigrams.pmi")
        self._forms = Array.read(bundle, "bigrams.forms").values
        self._slot_rows = Array.read(bundle, "slots.rows").values
        self._slots = Array.read(bundle, "slots.vectors")

    def slot(self, target: Occurrence) -> np.ndarray | None:
        """What the target's syntactic neighbours ask for, to be multiplied by a word's fit vector."""
        rows = [row for pair in neighbours(target) if (row := self._slot_row(*pair))]
        return self._slots.rows(rows).sum(0) if rows else None

    @cached(1 << 14)
    def _slot_row(self, role: str, lemma: str) -> int:
        number = self._number(lemma)
        return (
            0
            if number is None or number >= self._slot_rows.shape[1]
            else int(self._slot_rows[_ROLE[role], number])
        )

    def adjacent(self, target: Occurrence, words: np.ndarray, out: np.ndarray) -> None:
        """Fill two rows: the PMI of each word, inflected, with the token before and the one after."""
        forms = self._forms[_FORM.get(target.tag, 0)]
        tokens = target.context.sentence.forms
        before = tokens[target.first - 1] if target.first else ""
        after = tokens[target.last + 1] if target.last + 1 < len(tokens) else ""
        for side, token in enumerate((before, after)):
            for start, end in self._rows(token, side):
                seen, wanted = self._words[start:end], forms[side].take(words)
                at = seen.searchsorted(wanted)
                gain = self._pmi.values[start:end].take(at, mode="clip") * np.float32(
                    PMI_STEP
                ) - np.float32(UNSEEN)
                out[side] += gain * (seen.take(at, mode="clip") == wanted)

    @cached(1 << 14)
    def _rows(self, token: str, side: int) -> list[tuple[int, int]]:
        """Where a token's bigrams are. The article will be made to fit, so both of its forms count."""
        word = normalise(token)
        spellings = ("a", "an") if word in ("a", "an") and not side else (word,)
        numbers = [SENTENCE_EDGE] if word in _EDGES else map(self._number, spellings)
        rows = (
            2 * n + side
            for n in numbers
            if n is not None and (n < SENTENCE_EDGE - 1 or word in _EDGES)
        )
        return [
            (start, end)
            for row in rows
            if (start := self._starts[row]) < (end := self._starts[row + 1])
        ]
