"""The baseline that reads no context: synonyms in sense order."""

from inlieu.methods.base import Method, Ranking, Weighed, best_first
from inlieu.text.sentence import Occurrence


class FirstSense(Method):
    def senses(self, target: Occurrence) -> list[Weighed]:
        """In WordNet's own order, which is the field's baseline, or by a domain's predominance."""
        senses = self.priors(target.lemma, target.pos)
        if "domain" in self.bundle.manifest.get("thesauri", ()):
            senses = best_first(senses)
        return [Weighed(weighed.sense, 1 / rank) for rank, weighed in enumerate(senses, 1)]

    def substitutes(self, target: Occurrence) -> Ranking:
        ranking = self.by_best_sense(target, self.senses(target))
        return ranking._replace(scores=[1 / rank for rank in range(1, len(ranking.words) + 1)])
