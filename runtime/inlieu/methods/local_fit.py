"""How well each candidate fits the words next to its place, and those that it is tied to."""

from collections.abc import Callable

import numpy as np

from inlieu.bundle.arrays import MAX_WORDS, Array
from inlieu.bundle.inventory import Inventory
from inlieu.caching import unpacked
from inlieu.text.roles import ROLES, neighbours
from inlieu.text.sentence import Occurrence
from inlieu.text.tokens import normalise

FORM_TAGS = ("", "NNS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS")
UNKNOWN_FORM = MAX_WORDS - 1  # as a word number
LONG_ROW = 2500  # the few tokens with more neighbours than this get a table, which spares searching

_FORM = {tag: place for place, tag in enumerate(FORM_TAGS)}
_ROLE = {name: place for place, name in enumerate(ROLES)}
_EDGES = frozenset({"", ".", "!", "?", ";", ":", '"', "--", "—", "(", ")", "``", "''"})


class LocalFit:
    def __init__(self, inventory: Inventory) -> None:
        self.bundle = bundle = inventory.bundle
        self._number = inventory.number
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
        slots = [slot for pair in neighbours(target) if (slot := self._slot(*pair)) is not None]
        if slots:
            rows[0] = self.words.products(words, sum(slots[1:], slots[0]))
        tokens = target.context.sentence.forms
        if len(tokens) > target.last - target.first + 1:  # a word alone is no sentence of one word
            forms = self.forms(target.tag, words)
            before = tokens[target.first - 1] if target.first else ""
            after = tokens[target.last + 1] if target.last + 1 < len(tokens) else ""
            for side, token in (0, before), (1, after):
                if gains := self._bigrams(token, side):
                    rows[1 + side] = gains(forms[side])
        return rows

    @unpacked(1 << 13)
    def _slot(self, role: str, lemma: str) -> np.ndarray | None:
        number = self._number(lemma)
        if number is None or number >= self._slot_rows.shape[1]:
            return None
        row = self._slot_rows.item(_ROLE[role], number)
        return self._slots.values[row] * self._slots.scale if row else None

    def forms(self, tag: str, words: np.ndarray) -> np.ndarray:
        """Two rows: the numbers of the first and of the last word of each lemma, once it is inflected."""
        return self._forms[_FORM.get(tag, 0)].take(words, 1)

    @unpacked(1 << 14)
    def _bigrams(self, token: str, side: int) -> Callable[[np.ndarray], np.ndarray] | None:
        """From words to what each gains by standing after or before a token."""
        word = normalise(token)
        edge = len(self._starts) // 2 - 1  # a sentence's edge is numbered after the last word
        number = edge if word in _EDGES else self._number("a" if word == "an" else word)
        if number is None or (number >= edge and word not in _EDGES):
            return None
        start, end = self._starts[2 * number + side : 2 * number + side + 2]
        seen, gains = self._words[start:end], self._gains[start:end]
        if self.bundle.cache_size(len(seen)) > LONG_ROW:
            spread = np.zeros(MAX_WORDS, np.int8)
            spread[seen] = gains
            return spread.take

        def searched(words: np.ndarray) -> np.ndarray:
            at = seen[:-1].searchsorted(words)
            return gains.take(at) * (seen.take(at) == words)

        return searched if len(seen) else None
