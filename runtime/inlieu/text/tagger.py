"""A greedy averaged-perceptron tagger for Penn tags.

A feature's weights for all tags are packed into one big integer, 16 bits a tag, so that adding
two weight vectors is one addition in C. What a word adds to its own and to its neighbours' scores
is summed once and cached. That makes plain Python fast enough, with no numpy.
"""

import re
import struct
from collections.abc import Sequence
from typing import NamedTuple

from inlieu.bundle.container import Bundle, Sections
from inlieu.bundle.tables import Index, Records
from inlieu.caching import cached
from inlieu.text.morphology import Morphology
from inlieu.text.tokens import normalise

TAGS = (
    *("NN", "NNS", "NNP", "NNPS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJ", "JJR", "JJS"),
    *("RB", "RBR", "RBS", "CC", "CD", "DT", "EX", "IN", "MD", "PDT", "POS", "PRP", "PRP$", "RP"),
    *("SYM", "TO", "UH", "WDT", "WP", "WRB", ",", ".", ":"),
)
_LANES = struct.Struct(f"<{len(TAGS)}H")
_ZERO = sum(0x8000 << 16 * lane for lane in range(len(TAGS)))  # keeps each lane positive
_REPEAT = re.compile(r"(.)\1+")

Weights = dict[str, dict[int, int]]  # feature -> tag number -> weight


class Profile(NamedTuple):
    """What the features need to know of a form."""

    word: str
    kinds: str  # the tags that the dictionary allows it
    features: tuple[list[str], ...]  # for the tokens 2 and 1 before it, itself, 1 and 2 after it


def profile(form: str, morphology: Morphology) -> Profile:
    word = normalise(form)
    # The backbone's readings alone, so that the weights suit a bundle with any other sources.
    readings = [r for r in morphology.readings(word) if r.tagged] or morphology.readings(word)
    # A tag's share of the tagged uses, roughly, carries over to words unseen in training.
    most = readings[0].tagged if readings else 0
    shares = {r.tag: (4 * r.tagged > most) + (2 * r.tagged > most) for r in reversed(readings)}
    kinds = " ".join(sorted(shares))
    likely = " ".join(tag for tag in sorted(shares) if shares[tag]) or kinds
    marks = (
        "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in form
    )
    shape = _REPEAT.sub(r"\1\1", "".join(marks))[:6]
    own = [
        *("bias", f"w {word}", f"s {shape}", f"k {kinds}", f"l {likely}", f"p {word[:2]}"),
        *(f"e{n} {word[-n:]}" for n in (1, 2, 3, 4)),
        *(f"r {tag} {share}" for tag, share in shares.items()),
        f"c {shape[:2]} {min(most, 3)} {bool(readings)}",
    ]
    near = [[f"{at}w {word}", f"{at}l {likely}"] for at in ("+2", "+1", "-1", "-2")]
    near[1] += [f"+1s {shape[:2]}", f"+1e {word[-2:]}"]
    return Profile(word, f"{shape[:1]}{likely}", (*near[:2], own, *near[2:]))


def joint_features(
    tag2: str, tag1: str, before: Profile, this: Profile, after: Profile
) -> tuple[tuple[str, ...], ...]:
    """The features that depend on more than one token."""
    return (
        ("tt", tag2, tag1),
        ("tw", tag1, this.word),
        ("tk", tag1, this.kinds),
        ("tkk", tag1, this.kinds, after.kinds),
        ("wk", this.word, after.kinds),
        ("kw", this.kinds, after.word),
        ("ww", before.word, this.word),
    )


def sure_feature(this: Profile) -> str:
    """It has a weight only for forms that always take one tag: half of all tokens, never scored."""
    return f"! {this.kinds[:1]} {this.word}"


def vector(weights: dict[int, int]) -> int:
    return sum(weight << 16 * tag for tag, weight in weights.items())


def best_tag(scores: int) -> str:
    lanes = _LANES.unpack((scores + _ZERO).to_bytes(_LANES.size, "little"))
    return TAGS[lanes.index(max(lanes))]


def pack_tagger(weights: Weights) -> Sections:
    rows = ([n for pair in row.items() for n in pair] for row in weights.values())
    index = Index.pack("tagger", list(weights))
    del index["tagger.keys"]  # features are never spelled out again
    return index | {"tagger.weights": Records.pack(rows)}


class Tagger:
    def __init__(self, bundle: Bundle, morphology: Morphology) -> None:
        self._features = Index(bundle, "tagger")
        self._weights = Records(bundle["tagger.weights"])
        self._morphology = morphology

    @cached(1 << 15)
    def _weigh(self, feature: str) -> int:
        return self._lookup(feature)

    @cached(1 << 17)
    def _joint(self, feature: tuple[str, ...]) -> int:
        return self._lookup(" ".join(feature))

    def _lookup(self, feature: str) -> int:
        number = self._features.number(feature)
        if number is None:
            return 0
        row = self._weights[number]
        return vector(dict(zip(row[::2], row[1::2])))

    @cached(1 << 16)
    def _summed(self, form: str) -> tuple[Profile, list[int], str]:
        known = profile(form, self._morphology)
        sums = [sum(map(self._weigh, features)) for features in known.features]
        sure = self._lookup(sure_feature(known))
        return known._replace(features=()), sums, best_tag(sure) if sure else ""

    def tag(self, forms: Sequence[str]) -> list[str]:
        words, sums, sure = zip(*map(self._summed, ("", "", *forms, "", "")))
        tags = ["", "", *sure[2:-2]]
        for i in range(2, len(tags)):
            if not tags[i]:
                alone = (
                    sums[i + 2][0] + sums[i + 1][1] + sums[i][2] + sums[i - 1][3] + sums[i - 2][4]
                )
                joint = joint_features(tags[i - 2], tags[i - 1], *words[i - 1 : i + 2])
                tags[i] = best_tag(sum(filter(None, map(self._joint, joint)), alone))
        return tags[2:]
