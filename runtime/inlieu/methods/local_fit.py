"""How well each candidate fits the words next to its place, and those that it is tied to."""

import numpy as np

from inlieu.bundle.arrays import MAX_WORDS, Array
from inlieu.bundle.inventory import Inventory
from inlieu.caching import cached
from inlieu.text.roles import ROLES, neighbours
from inlieu.text.sentence import Occurrence
from inlieu.text.tokens import normalise

FORM_TAGS = ("", "NNS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS")
UNKNOWN_FORM, SENTENCE_EDGE = MAX_WORDS - 2, MAX_WORDS - 1  # as word numbers
LONG_ROW = 1500

_FORM = {tag: place for place, tag in enumerate(FORM_TAGS)}
_ROLE = {name: place for place, name in enumerate(ROLES)}
_EDGES = frozenset({"", ".", "!", "?", ";", ":", '"', "--", "—", "(", ")", "``", "''"})


class LocalFit:
    def __init__(self, inventory: Inventory) -> None:
        bundle, self._number = inventory.bundle, inventory.number
        self._starts = bundle["bigrams.starts"].cast("I")
        self._words = Array.read(bundle, "bigrams.words").values
        self._gains = Array.read(bundle, "bigrams.gains").values
        self._forms = Array.read(bundle, "bigrams.forms").values
        self.words = Array.read(bundle, "vectors.fits")
        self._slot_rows = Array.read(bundle, "slots.rows").values
        self._slots = Array.read(bundle, "slots.vectors")

    def features(self, target: Occurrence, words: np.ndarray) -> np.ndarray:
        """Three rows: what each word gains from the target's syntactic neighbours, and once it is
        inflected, from the token before and the token after.
        """
        rows = np.zeros((3, len(words)), np.float32)
        if slots := [row for pair in neighbours(target) if (row := self._slot_row(*pair))]:
            rows[0] = self.words.rows(words).dot(np.add.reduce(self._slots.rows(slots)))
        self._adjacent(target, words, rows[1:])
        return rows

    @cached(1 << 14)
    def _slot_row(self, role: str, lemma: str) -> int:
        number = self._number(lemma)
        return (
            0
            if number is None or number >= self._slot_rows.shape[1]
            else int(self._slot_rows[_ROLE[role], number])
        )

    def forms(self, tag: str, words: np.ndarray) -> np.ndarray:
        """Two rows: the numbers of the first and of the last word of each lemma, once it is inflected."""
        return self._forms[_FORM.get(tag, 0)].take(words, 1)

    def _adjacent(self, target: Occurrence, words: np.ndarray, out: np.ndarray) -> None:
        forms = self.forms(target.tag, words)
        tokens = target.context.sentence.forms
        if (
            len(tokens) == target.last - target.first + 1
        ):  # a word on its own is not a sentence of one word
            return
        before = tokens[target.first - 1] if target.first else ""
        after = tokens[target.last + 1] if target.last + 1 < len(tokens) else ""
        for side, token in enumerate((before, after)):
            if not (row := self._bigrams(token, side)):
                continue
            seen, gains = row
            if len(seen) > LONG_ROW:
                out[side] = self._spread(token, side).take(forms[side])
            else:
                at = seen.searchsorted(forms[side])
                np.multiply(
                    gains.take(at, mode="clip"),
                    seen.take(at, mode="clip") == forms[side],
                    out[side],
                )

    @cached(256)
    def _spread(self, token: str, side: int) -> np.ndarray:
        """A common token's gains by word number, which spares searching for them."""
        gains = np.zeros(MAX_WORDS, np.int8)
        if row := self._bigrams(token, side):
            gains[row[0]] = row[1]
        return gains

    @cached(1 << 14)
    def _bigrams(self, token: str, side: int) -> tuple[np.ndarray, np.ndarray] | None:
        """The words seen after or before a token, in order, and their gains."""
        word = normalise(token)
        number = SENTENCE_EDGE if word in _EDGES else self._number("a" if word == "an" else word)
        if number is None or (number >= UNKNOWN_FORM and word not in _EDGES):
            return None
        start, end = self._starts[2 * number + side : 2 * number + side + 2]
        return (self._words[start:end], self._gains[start:end]) if start < end else None
