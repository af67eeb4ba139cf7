"""A greedy averaged-perceptron tagger for Penn tags.

A feature's weights for all tags are packed into one big integer, 16 bits a tag, so that adding
two weight vectors is one addition in C. A feature is a key in the table of what it is about, such
as a word or an ending, so one read serves all of a word's features. What a form adds to its own
and its neighbours' scores is summed once. That makes plain Python fast enough, with no numpy.
"""

import re
import struct
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import lshift
from typing import NamedTuple

from inlieu.bundle.container import Bundle, Sections
from inlieu.bundle.tables import Index, Records
from inlieu.caching import unpacked
from inlieu.text.morphology import Morphology
from inlieu.text.tokens import normalise

TAGS = (
    *("NN", "NNS", "NNP", "NNPS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJ", "JJR", "JJS"),
    *("RB", "RBR", "RBS", "CC", "CD", "DT", "EX", "IN", "MD", "PDT", "POS", "PRP", "PRP$", "RP"),
    *("SYM", "TO", "UH", "WDT", "WP", "WRB", ",", ".", ":"),
)
LANE = 16  # bits
PLACES = ("+2", "+1", "0", "-1", "-2")  # where a form stands, from the token that is being tagged
_LANES = struct.Struct(f"<{len(TAGS)}H")
_SHIFTS = tuple(range(0, LANE * len(TAGS), LANE))  # looked up, so that no damage can make one huge
_ZERO = sum(0x8000 << shift for shift in _SHIFTS)  # keeps each lane positive
_REPEAT = re.compile(r"(.)(?=\1\1)")
_ABSENT: "Table" = {}

Weights = dict[str, dict[str, dict[int, int]]]  # table -> key -> tag number -> weight
Table = dict[str, int]  # key -> packed weights


class Profile(NamedTuple):
    """A form's tables, and its keys in those of its neighbours."""

    of_word: Table
    of_kinds: Table  # its case, and the tags that the dictionary makes likely
    word: str
    as_next: str
    as_previous: str
    sure: str  # it has a weight only if the form always takes one tag, as half of all tokens do


@lru_cache(1024)
def _mark(sign: str) -> str:
    return "A" if sign.isupper() else "a" if sign.isalpha() else "0" if sign.isdigit() else sign


def profile(
    form: str, morphology: Morphology, table: Callable[[str], Table]
) -> tuple[Profile, tuple[list[Table], ...]]:
    """With the tables in which it looks up each of PLACES."""
    word = normalise(form)
    # The backbone's readings alone, so that the weights suit a bundle with any other sources.
    readings = [r for r in morphology.readings(word) if r.tagged] or morphology.readings(word)
    # A tag's share of the tagged uses, roughly, carries over to words unseen in training.
    most = readings[0].tagged if readings else 0
    shares = {r.tag: (4 * r.tagged > most) + (2 * r.tagged > most) for r in reversed(readings)}
    allowed = " ".join(sorted(shares))
    likely = " ".join(sorted(filter(shares.get, shares))) or allowed
    shape = _REPEAT.sub("", "".join(map(_mark, form)))[:6]
    near = [table(f"w {word}"), table(f"l {likely}")]
    own = (
        *("bias", f"s {shape}", f"k {allowed}", f"p {word[:2]}"),
        *[f"e{n} {word[-n:]}" for n in (1, 2, 3, 4)],
        *[f"r {tag} {share}" for tag, share in shares.items()],
        f"c {shape[:2]} {min(most, 3)} {bool(readings)}",
    )
    following = table(f"s {shape[:2]}"), table(f"e2 {word[-2:]}")
    kinds = shape[:1] + likely
    keys = f"w {word}", f"> {kinds}", f"< {kinds}", f"! {kinds[:1]}"
    places = near, [*near, *following], [*near, *map(table, own)], near, near
    return Profile(near[0], table(f"j {kinds}"), *keys), places


def joint_features(
    history: Table, tag2: str, tag1: str, before: Profile, this: Profile, after: Profile
) -> tuple[tuple[Table, ...], tuple[str, ...]]:
    """The tables and the keys of the features that depend on more than one token."""
    word, kinds, following = this.of_word, this.of_kinds, after.as_next
    return (
        (history, word, kinds, kinds, word, after.of_word, word),
        (f"{tag2} {tag1}", tag1, tag1, tag1 + following, following, this.as_previous, before.word),
    )


def best_tag(scores: int) -> str:
    lanes = _LANES.unpack((scores + _ZERO).to_bytes(_LANES.size, "little"))
    return TAGS[lanes.index(max(lanes))]


def pack_tagger(weights: Weights) -> Sections:
    records = (
        {key: [bytes(row), list(row.values())] for key, row in table.items()}
        for table in weights.values()
    )
    index = Index.pack("tagger", list(weights))
    del index["tagger.keys"]  # tables are never named again
    return index | {"tagger.weights": Records.pack(records)}


class Tagger:
    def __init__(self, bundle: Bundle, morphology: Morphology) -> None:
        self._names = Index(bundle, "tagger")
        self._weights = Records(bundle["tagger.weights"])
        self.bundle, self._morphology = bundle, morphology

    @unpacked(1 << 15)
    def _table(self, name: str) -> Table:
        if (number := self._names.number(name)) is None:
            return _ABSENT
        return {
            key: sum(map(lshift, weights, map(_SHIFTS.__getitem__, tags)))
            for key, (tags, weights) in self._weights[number].items()
        }

    @unpacked(1 << 16)
    def _summed(self, form: str) -> tuple[Profile, str, *tuple[int, ...]]:
        known, places = profile(form, self._morphology, self._table)
        sums = [sum([t[place] for t in ts if place in t]) for place, ts in zip(PLACES, places)]
        sure = known.of_word.get(known.sure)
        return known, best_tag(sure) if sure else "", *sums

    def tag(self, forms: Sequence[str]) -> list[str]:
        words, sure, after2, after1, own, before1, before2 = zip(
            *map(self._summed, ("", "", *forms, "", ""))
        )
        tags, history = ["", "", *sure[2:-2]], self._table("tags")
        for i in range(2, len(tags)):
            if not tags[i]:
                alone = own[i] + after2[i + 2] + after1[i + 1] + before1[i - 1] + before2[i - 2]
                tables, keys = joint_features(
                    history, tags[i - 2], tags[i - 1], words[i - 1], words[i], words[i + 1]
                )
                tags[i] = best_tag(sum(filter(None, map(dict.get, tables, keys)), alone))
        return tags[2:]
