"""Simplified Lesk, exactly as in section 5.1 of Tas (2015)."""

from inlieu.caching import unpacked
from inlieu.methods.base import ENTRY_CACHE, NOTHING, Method, Ranking, Weighed, best_first
from inlieu.text.sentence import Occurrence


class Lesk(Method):
    window = 3
    literal = True

    def senses(self, target: Occurrence) -> list[Weighed]:
        """A sense scores the number of lemmas that its signature shares with the context."""
        context = self.numbers(target.context.content)
        signatures = self._signatures(target.lemma, target.pos)
        overlaps = [(sense, sorted(context.intersection(words))) for sense, words in signatures]
        return best_first([Weighed(sense, len(shared), shared) for sense, shared in overlaps])

    def substitutes(self, target: Occurrence) -> Ranking:
        """Senses with no overlap give nothing, and most have none, so they are dropped first."""
        context = self.numbers(target.context.content)
        overlapping = [
            Weighed(sense, len(context.intersection(words)))
            for sense, words in self._signatures(target.lemma, target.pos)
            if not context.isdisjoint(words)
        ]
        return self.by_best_sense(target, best_first(overlapping)) if overlapping else NOTHING

    @unpacked(ENTRY_CACHE // 4)
    def _signatures(self, lemma: str, pos: str) -> list[tuple[int, tuple[int, ...]]]:
        entry = self.inventory.entry(lemma, pos, self.sources)
        itself = self.inventory.number(lemma)
        return [(sense, self.signature(sense, itself)) for sense in entry.senses] if entry else []
