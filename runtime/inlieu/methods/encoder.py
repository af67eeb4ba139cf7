"""The ranker, told by one unmasked pass of a small masked language model what fits each place.

The pass serves every target in its sentence. All else, from inflection to filters, is the ranker's.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import ClassVar

import numpy as np

from inlieu.bundle.arrays import Array
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import Flag
from inlieu.bundle.tables import Records
from inlieu.caching import cached
from inlieu.errors import BundleError
from inlieu.methods.base import Screen
from inlieu.methods.ranker import Ranker
from inlieu.methods.sense_model import Rows
from inlieu.methods.soft_lesk import Senses
from inlieu.methods.stored import Offer
from inlieu.text.morphology import Morphology
from inlieu.text.sentence import Occurrence

AHEAD = 512  # targets whose sentences are encoded together
SHORTLIST = 12  # the model's likeliest words, of which those not stored are proposed
CENTRE_STEP = 1 / 32
PROPOSED_BELOW = 1.0  # a proposal starts this far below the weakest stored substitute, in log-odds


class Encoder(Ranker):
    name = "encoder"
    more_sense_features = 3
    local_features: ClassVar[dict[str, tuple[str, ...]]] = Ranker.local_features | {
        "the encoder": (
            *("lemma", "form", "whole lemma", "whole form", "guess", "best", "above 4"),
            *("guess for lemma", "guess for form", "lemma for form", "bias"),
        )
    }

    def __init__(
        self, inventory: Inventory, morphology: Morphology, screen: Screen, sources: int
    ) -> None:
        bundle = inventory.bundle
        if "encoder.graph" not in bundle:
            raise BundleError(
                f"{bundle.path} has no encoder; build one with `make artifacts RECIPE=encoder`"
            )
        try:
            from inlieu.network import Network
        except ModuleNotFoundError as error:
            cure = 'in inlieu\'s folder, run pip install ".[encoder]"'
            raise BundleError(f"the encoder method needs {error.name}: {cure}") from None
        super().__init__(inventory, morphology, screen, sources)
        self._network = Network.of(bundle)
        self._pieces, self._biases, self._guess, self._project, self._from_gloss = (
            Array.read(bundle, f"encoder.{name}").values
            for name in ("pieces", "biases", "guess", "project", "from_gloss")
        )
        self._centres = Records(bundle["encoder.senses"])

    def prepared(self, targets: Iterable[Occurrence]) -> Iterator[Occurrence]:
        remaining = iter(targets)
        while batch := list(islice(remaining, AHEAD)):
            self._encode([tuple(target.context.sentence.forms) for target in batch])
            yield from batch

    @cached(AHEAD)
    def _memo(self, forms: tuple[str, ...]) -> list[np.ndarray]:
        return []

    def _encode(self, sentences: Sequence[tuple[str, ...]]) -> list[list[np.ndarray]]:
        memos = {forms: self._memo(forms) for forms in sentences}
        new = [forms for forms, memo in memos.items() if not memo]
        for forms, states in zip(new, self._network.token_states(new)):
            memos[forms].append(states)
        return list(memos.values())

    @cached(2)
    def _state(self, target: Occurrence) -> np.ndarray:
        states = self._encode([tuple(target.context.sentence.forms)])[0][0]
        return states[target.first : target.last + 1].mean(0, dtype=np.float32)

    def fit(self, target: Occurrence, words: np.ndarray) -> np.ndarray:
        return np.concatenate([super().fit(target, words), self._fit_features(target, words)])

    def _fit_features(self, target: Occurrence, words: np.ndarray) -> np.ndarray:
        """The model's logits for a word's lemma and form, where those are whole pieces. For words of
        several pieces and for phrases, a guess from the word's stored vectors.
        """
        state = self._state(target)
        forms = self.local.forms(target.tag, words)
        pieces = self._pieces.take(
            [words, np.where(forms[0] == forms[1], forms[0], len(self._pieces) - 1)]
        )
        whole = pieces > 0
        logits = (self._network.embedded(pieces) @ state - self._network.centre @ state) * whole
        guess = self._stored_vectors(words) @ (self._guess @ state)
        best = np.where(whole.any(0), logits.max(0), guess)
        stand_ins = *(guess * ~whole), logits[0] * ~whole[1]
        bias = self._biases.take(pieces[0]) * whole[0]
        return np.vstack(
            [logits, whole, guess, best, np.maximum(best - 4, 0), *stand_ins, bias], dtype="f"
        )

    def _stored_vectors(self, words: np.ndarray) -> np.ndarray:
        return np.hstack([self.lesk.words.rows(words), self.local.words.rows(words)])

    def offered(self, target: Occurrence) -> Offer | None:
        """The stored substitutes, and the model's best few among the words that are not stored at all."""
        offer, stored = super().offered(target), self.stored.candidates(target.lemma, target.pos)
        if offer is None or stored is None:
            return None
        words, vectors = self._proposable(target.pos)
        if not len(words):
            return offer
        logits = vectors @ (self._guess @ self._state(target))
        best = words.take(np.argpartition(-logits, min(SHORTLIST, len(words)) - 1)[:SHORTLIST])
        # Antonyms and slurs are among the stored words that are not offered.
        fresh = self.screened(*target[:2], best[~np.isin(best, stored.words)].tolist())
        if not fresh:
            return offer
        new = np.array(sorted(fresh), np.uint16)
        senses = self.lesk.senses(target.lemma, target.pos)
        places = (
            (self.lesk.words.rows(new) @ senses.glosses[:256].T).argmax(1) if senses else 0 * new
        )
        scores = np.full(len(new), offer.scores.min() - PROPOSED_BELOW, np.float32)
        old = offer.words, offer.scores, offer.places, offer.columns[2]
        added = new, scores, places.astype(np.uint8), np.zeros(len(new), np.uint8)
        return self.stored.offer_of(target.lemma, target.pos, *map(np.concatenate, zip(old, added)))

    @cached(4)
    def _proposable(self, pos: str) -> tuple[np.ndarray, np.ndarray]:
        bit = 1 << "nvar".index(pos)
        classes = Array.read(self.bundle, "encoder.classes").values
        flags = np.frombuffer(self.inventory.flags[: len(classes)], np.uint8)
        words = np.flatnonzero((classes & bit > 0) & (flags & Flag.UNSAFE == 0))
        return words, self._stored_vectors(words)

    def sense_features(
        self, target: Occurrence, senses: Senses, offer: Offer | None, fit: np.ndarray
    ) -> Rows:
        """Two more rows: nearness to where each sense's uses lie, if tagged text had the word, or else
        to where its gloss says that they should.
        """
        point = self._state(target) @ self._project[1:] + self._project[0]
        number = self.inventory.number(target.lemma)
        record = (self._centres[number] or {}).get(target.pos) if number is not None else None
        if record:
            steps = np.frombuffer(record, np.int8).reshape(len(senses.numbers), -1)
            centres = steps * np.float32(CENTRE_STEP)
        else:
            centres = senses.glosses @ self._from_gloss
        nearness = centres @ point - (centres * centres).sum(1) / 2
        nearness -= nearness.max()
        return [
            *super().sense_features(target, senses, offer, fit),
            (nearness * bool(record)).tolist(),
            (nearness * (not record)).tolist(),
        ]
