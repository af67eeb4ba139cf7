"""The thesis's detour for verbs, whose glosses it feared were too few: through their nouns."""

from collections import Counter
from collections.abc import Iterable

from inlieu.bundle.inventory import ALL_SOURCES
from inlieu.errors import BundleError
from inlieu.methods.base import Found, Method, Ranking, by_score
from inlieu.text.morphology import POS_OF_TAG
from inlieu.text.sentence import Context, Occurrence, Sentence


class ThroughNouns:
    def __init__(self, method: Method, corpus: Iterable[Sentence]) -> None:
        if "catvar" not in method.inventory.source_names(ALL_SOURCES):
            raise BundleError(
                "this bundle has no CatVar; run `inlieu fetch catvar` and build again"
            )
        self._method, self._inventory = method, method.inventory
        self._counts = Counter(
            (lemma, POS_OF_TAG.get(tag))
            for sentence in corpus
            for lemma, tag in zip(sentence.lemmas, sentence.tags)
        )

    def variant(self, word: int | None, pos: str, wanted: str) -> int | None:
        """Of a word's cluster, the member of the wanted class that is most frequent in the corpus."""
        cluster = () if word is None else self._inventory.cluster(word)
        if (word, pos) not in cluster:
            return None
        # Among those that the corpus lacks, the lowest number is the commonest in English.
        members = sorted(number for number, its in cluster if its == wanted)
        spelling = self._inventory.spelling
        return max(members, key=lambda n: self._counts[spelling(n), wanted], default=None)

    def looked_up(self, target: Occurrence) -> Occurrence:
        """A verb as its noun, if it has one."""
        noun = self.variant(self._inventory.number(target.lemma), "v", "n")
        if target.pos != "v" or noun is None:
            return target
        context = Context(target.context.sentence, target.context.around)
        context.content = target.context.content - {target.lemma}
        return target._replace(
            lemma=self._inventory.spelling(noun), pos="n", tag="NN", context=context
        )

    def substitutes(self, target: Occurrence) -> Ranking:
        noun = self.looked_up(target)
        ranking = self._method.substitutes(noun)
        if noun is target:
            return ranking
        verbs: Found = {}
        itself = self._inventory.number(target.lemma)
        for word, score, sense, sources in zip(*ranking):
            if (verb := self.variant(word, "n", "v")) is not None and verb != itself:
                verbs.setdefault(verb, (score, sense, sources))
        return by_score(verbs)
