"""The baseline that knows nothing: an order by hash, so that it is random but repeats."""

from collections.abc import Sequence
from hashlib import blake2b

from inlieu.methods.base import Method, Ranking, Weighed, best_first
from inlieu.text.sentence import Occurrence


def _draws(target: Occurrence, things: Sequence[object]) -> list[float]:
    place = repr((target.context.sentence.forms, target.first))
    digests = (blake2b(f"{place} {thing!r}".encode(), digest_size=4).digest() for thing in things)
    return [int.from_bytes(digest) / 2**32 for digest in digests]


class RandomOrder(Method):
    def senses(self, target: Occurrence) -> list[Weighed]:
        senses = [weighed.sense for weighed in self.priors(target.lemma, target.pos)]
        return best_first(list(map(Weighed, senses, _draws(target, senses))))

    def substitutes(self, target: Occurrence) -> Ranking:
        return self.by_best_sense(target, self.senses(target))

    def score(self, target: Occurrence, candidates: Sequence[str]) -> Sequence[float]:
        return _draws(target, candidates)
