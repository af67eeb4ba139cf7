"""The outlook of Tas (2015): wider signatures, rare words weighted up, a prior, related senses.

The constants were chosen by thesis-protocol GAP on CoInCo's dev split.
"""

from collections import defaultdict
from math import exp

from inlieu.bundle.schema import Relation
from inlieu.caching import unpacked
from inlieu.methods.base import ENTRY_CACHE, Found, Method, Ranking, Weighed, best_first, by_score
from inlieu.text.sentence import Occurrence

# How far the words of a related sense can stand for the sense itself, whose own words count 1.
KINSHIP = {
    Relation.SIMILAR: 0.5,
    Relation.HYPERNYM: 0.4,
    Relation.ALSO: 0.2,
    Relation.HYPONYM: 0.1,
}
NEAR = 0.4
RELATED_GLOSS = 0.4  # the weight of a word in a related sense's gloss
OWN_GLOSS = 5.0  # and in a glossary's, which is meant to win wherever its words are met
OVERLAP = 0.35  # log-odds that a sense gains per unit of weighted overlap
MAX_RELATED = 30  # "person" has 400 hyponyms, which between them overlap with any text


class ExtendedLesk(Method):
    good_score = 0.15

    def senses(self, target: Occurrence) -> list[Weighed]:
        context = self.numbers(target.context.content)
        senses = []
        for sense, prior, signature in self._signatures(target.lemma, target.pos):
            clues = sorted(context & signature.keys(), key=lambda word: (-signature[word], word))
            overlap = min(sum(signature[word] for word in clues), 100)
            senses.append(Weighed(sense, prior * exp(OVERLAP * overlap), clues))
        total = sum(weighed.score for weighed in senses)
        return best_first([Weighed(sense, odds / total, clues) for sense, odds, clues in senses])

    def substitutes(self, target: Occurrence) -> Ranking:
        offers = self._offers(target.lemma, target.pos)
        found: Found = {}
        for sense, probability, _ in self.senses(target):
            for word, (weight, source) in offers[sense].items():
                score, first, sources = found.get(word, (0.0, sense, 0))
                found[word] = score + probability * weight, first, sources | source
        return by_score(found)

    def rarity(self, word: int) -> float:
        """From 0 for the commonest words to 3 for those met once in a million or less."""
        return min(3.0, max(0.0, 6.2 - self.inventory.zipfs[word] / 20))

    def wide_signature(self, sense: int) -> dict[int, float]:
        """The words of a sense and of its relatives, their glosses included, with their weights."""
        related = [
            other for kind, other in self.inventory.relations(sense) if kind != Relation.ANTONYM
        ]
        weights: dict[int, float] = {}
        for other in (*related[:MAX_RELATED], sense):
            weight = 1.0 if other == sense else RELATED_GLOSS
            for source, _, signature, words in self.inventory.parts(other, self.sources):
                weights |= dict.fromkeys(
                    signature + words, OWN_GLOSS if source == self.inventory.glossary else weight
                )
        return {
            word: weight * rare for word, weight in weights.items() if (rare := self.rarity(word))
        }

    @unpacked(ENTRY_CACHE // 8)
    def _signatures(self, lemma: str, pos: str) -> list[tuple[int, float, dict[int, float]]]:
        senses = [(s, prior, self.wide_signature(s)) for s, prior, _ in self.priors(lemma, pos)]
        for _, _, signature in senses:
            signature.pop(self.inventory.number(lemma), None)  # type: ignore[arg-type]
        return senses

    @unpacked(ENTRY_CACHE // 8)
    def _offers(self, lemma: str, pos: str) -> dict[int, dict[int, tuple[float, int]]]:
        """For each sense, the words that can stand for it, with weights up to 1 and sources."""
        offers: dict[int, dict[int, tuple[float, int]]] = defaultdict(dict)
        for sense, _, _ in self.priors(lemma, pos):
            for kinship, other in self._kin(sense):
                for word, source in self.synonyms(lemma, pos, other):
                    weight, sources = offers[sense].get(word, (0.0, 0))
                    weight = max(weight, kinship * self._typicality(word, pos, other))
                    offers[sense][word] = weight, sources | source
        return offers

    def _kin(self, sense: int) -> list[tuple[float, int]]:
        """The sense, its nearest relatives, and those of the closer ones among them."""
        kin = [(1.0, sense)]
        for weight, one in kin:
            for kind, other in self.inventory.relations(one) if weight >= NEAR else ():
                if kind in KINSHIP and other != sense and len(kin) < 2 * MAX_RELATED:
                    kin.append((weight * KINSHIP[kind] * (1 if one == sense else 0.5), other))
        return kin

    def _typicality(self, word: int, pos: str, sense: int) -> float:
        """How readily a word comes to mind for a sense: it is common, and usually means that."""
        spelling = self.inventory.spelling(word).lower()
        shares = {s: prior for s, prior, _ in self.priors(spelling, pos)}
        commonness = min(1.0, (self.inventory.zipfs[word] + 10) / 110) ** 3
        return commonness * shares.get(sense, 0.1) ** 0.3
