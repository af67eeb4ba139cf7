"""Lesk's own algorithm of 1986: a sense's gloss against the glosses of the words around it."""

from inlieu.caching import unpacked
from inlieu.methods.base import ENTRY_CACHE, Method, Ranking, Weighed, best_first
from inlieu.text.sentence import Occurrence


class OriginalLesk(Method):
    def senses(self, target: Occurrence) -> list[Weighed]:
        """Each word of the context adds its best sense's overlap with the target's sense."""
        neighbours = [self._glosses(lemma) for lemma in target.context.content - {target.lemma}]
        senses = []
        for sense, _, _ in self.priors(target.lemma, target.pos):
            gloss = frozenset(self.signature(sense, None))
            shared = [
                max((gloss & other for other in glosses), key=len)
                for glosses in neighbours
                if glosses
            ]
            senses.append(Weighed(sense, sum(map(len, shared)), sorted(frozenset().union(*shared))))
        return best_first(senses)

    def substitutes(self, target: Occurrence) -> Ranking:
        return self.by_best_sense(target, [s for s in self.senses(target) if s.score])

    @unpacked(ENTRY_CACHE)
    def _glosses(self, lemma: str) -> list[frozenset[int]]:
        senses = (weighed.sense for pos in "nvar" for weighed in self.priors(lemma, pos))
        return [frozenset(self.signature(sense, None)) for sense in senses]
