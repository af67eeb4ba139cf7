"""The baseline that reads no context: synonyms in sense order."""

from inlieu.methods.base import Method, Ranking, Weighed, best_first
from inlieu.text.sentence import Occurrence


class FirstSense(Method):
    def senses(self, target: Occurrence) -> list[Weighed]:
        senses = best_first(self.priors(target.lemma, target.pos))
        return [Weighed(weighed.sense, 1 / rank) for rank, weighed in enumerate(senses, 1)]

    def substitutes(self, target: Occurrence) -> Ranking:
        ranking = self.by_best_sense(target.lemma, self.senses(target))
        return ranking._replace(scores=[1 / rank for rank in range(1, len(ranking.words) + 1)])
