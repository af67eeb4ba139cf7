"""From the numbers that methods rank to the senses, substitutes and evidence that people read."""

from collections.abc import Callable, Iterable, Iterator

from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import Label
from inlieu.caching import unpacked
from inlieu.methods.base import Method, Weighed
from inlieu.results import Evidence, Sense, SensePart, Substitute
from inlieu.text.fitting import Slot
from inlieu.text.morphology import Morphology
from inlieu.text.sentence import Occurrence

_LABELS = [
    tuple(name for bit, name in enumerate(Label.NAMES) if labels >> bit & 1)
    for labels in range(1 << len(Label.NAMES))
]


class Explainer:
    def __init__(self, inventory: Inventory, morphology: Morphology, sources: int) -> None:
        self._inventory, self._morphology, self._sources = inventory, morphology, sources
        self.bundle = inventory.bundle

    def sense(self, lemma: str, weighed: Weighed, fallback: bool = True) -> Sense:
        plain = self._out_of_context(lemma, weighed.sense)
        clues = tuple(map(self._inventory.spelling, weighed.clues))
        evidence = Evidence(clues, plain.evidence.sources, fallback)
        return Sense(*plain[:5], weighed.score, evidence, plain.parts)

    def senses(self, method: Method, target: Occurrence) -> Iterator[Sense]:
        senses = method.senses(target)
        fallback = method.is_fallback(target, senses)
        return (self.sense(target.lemma, weighed, fallback) for weighed in senses)

    def substitutes(self, method: Method, text: str, target: Occurrence) -> Iterator[Substitute]:
        """A method's own, each fitted into the text and explained only once it is asked for."""
        slot, why = Slot(self._inventory, self._morphology, text, target), self._why(method, target)
        seen = {""}
        for word, score, sense, sources in zip(*method.substitutes(target)):
            form = slot.inflected(lemma := self._inventory.spelling(word))
            if form.lower() not in seen:
                seen.add(form.lower())
                yield Substitute(form, lemma, score, *slot.edit(form), *why(sense, sources), text)

    def candidates(
        self, method: Method, text: str, target: Occurrence, rows: Iterable[tuple[str, str, float]]
    ) -> Iterator[Substitute]:
        """The caller's own, from rows of each as given, its lemma and its score."""
        slot, why = Slot(self._inventory, self._morphology, text, target), self._why(method, target)
        words, _, senses, sources = method.substitutes(target)
        lemmas = map(str.lower, map(self._inventory.spelling, words))
        behind = dict(zip(lemmas, zip(senses, sources)))
        for given, lemma, score in rows:
            form = slot.inflected(lemma) or given
            sense, evidence = why(*behind[lemma]) if lemma in behind else (None, Evidence((), ()))
            yield Substitute(form, given, score, *slot.edit(form), sense, evidence, text)

    def _why(
        self, method: Method, target: Occurrence
    ) -> Callable[[int, int], tuple[Sense, Evidence]]:
        """From a substitute's sense and sources, as numbers, to what it shows of them."""
        senses = method.senses(target)
        weighed, fallback = {one.sense: one for one in senses}, method.is_fallback(target, senses)
        shown: dict[int, Sense] = {}

        def why(number: int, sources: int) -> tuple[Sense, Evidence]:
            if not (sense := shown.get(number)):
                sense = shown[number] = self.sense(target.lemma, weighed[number], fallback)
            names = self._inventory.source_names(sources)
            return sense, Evidence(sense.evidence.words, names, fallback)

        return why

    @unpacked(1 << 14)
    def _out_of_context(self, lemma: str, sense: int) -> Sense:
        inventory = self._inventory
        text = inventory.text(sense)
        stored = zip(inventory.parts(sense), text.glosses, text.examples)
        parts = tuple(
            SensePart(
                inventory.source_names(source)[0],
                gloss,
                examples,
                tuple(map(inventory.spelling, words)),
                _LABELS[labels],
            )
            for (source, labels, _, words), gloss, examples in stored
            if source & self._sources
        )
        gloss, own = next(filter(None, [p.gloss for p in parts]), ""), lemma.replace(" ", "_") + "%"
        keys = tuple([key for key in text.keys if key.startswith(own)])
        evidence = Evidence((), tuple(dict.fromkeys(part.source for part in parts)))
        return Sense(text.id, lemma, text.pos, gloss, keys, 0.0, evidence, parts)
