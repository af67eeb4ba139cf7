"""Fit the sense model's few weights on SemCor, each document with tables made from the others."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from inlieu.bundle.container import Sections
from inlieu.methods.ranker import Ranker
from inlieu.methods.sense_model import FEATURES
from inlieu_builder.build import Draft
from inlieu_builder.ranker.tagged import Use, tagged_uses
from inlieu_builder.records import TaggedSentence
from inlieu_builder.stages.inventory import trust
from inlieu_builder.training import linear

# The sections that tagged text makes, without some of its documents
Remade = Callable[[frozenset[int]], Sections]
HELD_OUT = 8  # every eighth document


def groups(
    draft: Draft, method: str, tagged: Sequence[TaggedSentence], remade: Remade
) -> list[linear.Group]:
    uses = list(tagged_uses(draft.opened(), tagged, Ranker.window))
    held = [use for use in uses if use.document % HELD_OUT == 0]
    sections = remade(frozenset(use.document for use in held))
    ranker = Draft(draft.manifest, draft.sections | sections).opened().method(method, "safe")
    assert isinstance(ranker, Ranker)
    return list(_groups(ranker, held))


def _groups(ranker: Ranker, held: Sequence[Use]) -> Iterator[linear.Group]:
    own = Counter((*use.target[:2], use.place) for use in held)
    for use, target in zip(held, ranker.prepared(use.target for use in held)):
        entry = ranker.inventory.entry(*target[:2])
        offer, fit, senses, *_ = ranker.reading(target)
        if entry and senses:
            # WordNet's counts come from SemCor, so the held-out documents' own are taken off again.
            places = np.arange(len(entry.senses))
            weights = senses.priors * (entry.tagged + 2 * (1 / (1 + places)).sum())
            counted = trust(entry.tagged) if ranker.inventory.listings(*target[:2]) else 1
            weights = np.maximum(
                weights - [counted * own[*target[:2], p] for p in places.tolist()],
                np.minimum(weights, counted * 2 / (1 + places)),
            )
            priors = (weights / weights.sum()).astype(np.float32)
            senses = senses._replace(priors=priors, log_priors=np.log(priors).tolist())
            more = ranker.sense_features(target, senses, offer, fit)
            logits = partial(ranker.sense_model.logits, target, senses, more)
            features = linear.features(logits, len(FEATURES) + len(more))
            yield linear.Group(target.lemma, target.pos, features, places == use.place)
