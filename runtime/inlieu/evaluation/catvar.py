"""The thesis's detour for verbs, whose glosses it feared were too few: through their nouns."""

from collections import Counter
from collections.abc import Iterable

from inlieu.errors import BundleError
from inlieu.methods.base import Method, Ranking
from inlieu.text.morphology import POS_OF_TAG
from inlieu.text.sentence import Context, Occurrence, Sentence


class ThroughNouns:
    def __init__(self, method: Method, corpus: Iterable[Sentence]) -> None:
        if all(
            source["name"] != "catvar" for source in method.inventory.bundle.manifest["sources"]
        ):
            raise BundleError(
                "this bundle has no CatVar; run `inlieu fetch catvar` and build again"
            )
        self._method, self._inventory = method, method.inventory
        self._counts = Counter(
            (lemma, POS_OF_TAG.get(tag))
            for sentence in corpus
            for lemma, tag in zip(sentence.lemmas, sentence.tags)
        )

    def variant(self, word: str, pos: str, wanted: str) -> str | None:
        """Of a word's cluster, the member of the wanted class that is most frequent in the corpus."""
        number = self._inventory.number(word)
        cluster = () if number is None else self._inventory.cluster(number)
        if (number, pos) not in cluster:
            return None
        # Among those that the corpus lacks, the lowest number is the commonest in English.
        members = map(self._inventory.spelling, sorted(n for n, its in cluster if its == wanted))
        return max(members, key=lambda member: self._counts[member, wanted], default=None)

    def looked_up(self, target: Occurrence) -> Occurrence:
        """A verb as its noun, if it has one."""
        if target.pos != "v" or not (noun := self.variant(target.lemma, "v", "n")):
            return target
        context = Context(target.context.sentence, target.context.around)
        context.content = target.context.content - {target.lemma}
        return target._replace(lemma=noun, pos="n", tag="NN", context=context)

    def substitutes(self, target: Occurrence) -> Ranking:
        noun = self.looked_up(target)
        ranking = self._method.substitutes(noun)
        if noun is target:
            return ranking
        verbs: dict[str, tuple[float, int, int]] = {}
        for word, score, sense, sources in zip(*ranking):
            if (verb := self.variant(word, "n", "v")) and verb != target.lemma:
                verbs.setdefault(verb, (score, sense, sources))
        return Ranking(list(verbs), *zip(*verbs.values()))
