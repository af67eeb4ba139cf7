"""From the numbers that methods rank to the senses and evidence that people read."""

from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import Label, Part
from inlieu.caching import cached
from inlieu.methods.base import Weighed
from inlieu.results import Evidence, Sense, SensePart


class Explainer:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory

    def sense(self, lemma: str, weighed: Weighed, sources: int) -> Sense:
        plain = self._out_of_context(lemma, weighed.sense, sources)
        clues = tuple(map(self._inventory.spelling, weighed.clues))
        return Sense(
            *plain[:5], weighed.score, Evidence(clues, plain.evidence.sources), plain.parts
        )

    @cached(1 << 13)
    def _out_of_context(self, lemma: str, sense: int, sources: int) -> Sense:
        inventory = self._inventory
        text = inventory.text(sense)
        parts = tuple(
            SensePart(
                inventory.source_names(part.source)[0],
                gloss,
                examples,
                tuple(map(inventory.spelling, part.words)),
                tuple(name for bit, name in enumerate(Label.NAMES) if part.labels >> bit & 1),
            )
            for part, gloss, examples in zip(
                map(Part._make, inventory.parts(sense)), text.glosses, text.examples
            )
            if part.source & sources
        )
        gloss = next((part.gloss for part in parts if part.gloss), "")
        keys = tuple(key for key in text.keys if key.startswith(lemma.replace(" ", "_") + "%"))
        evidence = Evidence((), tuple(dict.fromkeys(part.source for part in parts)))
        return Sense(text.id, lemma, text.pos, gloss, keys, 0.0, evidence, parts)
