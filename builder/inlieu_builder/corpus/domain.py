"""Tuning a bundle to a corpus: its predominant senses as priors, and its neighbours as substitutes."""

from typing import Any

import numpy as np

from inlieu.bundle.arrays import Candidates
from inlieu.bundle.container import Sections
from inlieu.bundle.schema import PRIOR_SCALE, Entry
from inlieu.bundle.tables import Records
from inlieu.lexicon import Lexicon
from inlieu_builder.corpus.prevalence import Prevalence
from inlieu_builder.corpus.thesaurus import Row, Thesaurus
from inlieu_builder.sources.streams import progress

MAX_TRUST = 0.8  # the general priors always keep a share
HALF_TRUST = 60  # occurrences at which a word has half of that trust
SHARPNESS = 4  # prevalence scores are flat, since each neighbour gives every sense something
SENSE_SHIFT = 0.7  # how much of its sense's change in log prior a substitute takes on
NEIGHBOUR_GAIN = 1.0  # log-odds for the nearest neighbour, and less for the others


def trust(row: Row) -> float:
    return MAX_TRUST * row.occurrences / (row.occurrences + HALF_TRUST)


def domain_sections(lexicon: Lexicon, thesaurus: Thesaurus) -> Sections:
    """The sections that change. Senses keep their places, since other tables refer to those."""
    inventory, bundle = lexicon.inventory, lexicon.bundle
    prevalence = Prevalence(inventory, thesaurus)
    words = _unpacked(bundle["words.records"])
    stored = _unpacked(bundle["ranker.candidates"]) if "ranker.candidates" in bundle else []
    for (word, pos), row in progress(thesaurus.items(), "Tuning to the domain"):
        number, entry = inventory.number(word), inventory.entry(word, pos)
        if number is None or entry is None:
            continue
        before = np.array(entry.priors) / PRIOR_SCALE
        scores = {found.sense: found.score for found in prevalence.ranked(word, pos)}
        after = _priors(entry, before, scores, trust(row))
        tuned = entry._replace(priors=tuple(max(1, round(p * PRIOR_SCALE)) for p in after.tolist()))
        entries, *rest = words[number]
        words[number] = [tuned if old[0] == pos else old for old in entries], *rest
        if number < len(stored) and pos in (record := stored[number] or {}):
            near = dict(zip(map(inventory.number, row.neighbours), row.similarities))
            candidates, shifts = Candidates.unpack(record[pos]), np.log(after / before)
            record[pos] = _rescored(candidates, shifts, near, trust(row)).pack()
    tables = {"words.records": words, "ranker.candidates": stored}
    return {name: Records.pack(table) for name, table in tables.items() if table}


def _unpacked(section: memoryview) -> list[Any]:
    records = Records(section)
    return [records[number] for number in range(len(records))]


def _priors(
    entry: Entry, before: np.ndarray, scores: dict[int, float], trusted: float
) -> np.ndarray:
    """The corpus shares out the weight of the senses that it can judge. A glossary's keep theirs."""
    found = np.array([scores.get(sense, 0.0) for sense in entry.senses])
    if not found.any():
        return before
    judged = np.array([sense in scores for sense in entry.senses])
    found = (found / found.max()) ** SHARPNESS
    return np.where(
        judged,
        (1 - trusted) * before + trusted * found / found.sum() * before[judged].sum(),
        before,
    )


def _rescored(
    stored: Candidates, shifts: np.ndarray, near: dict[int | None, float], trusted: float
) -> Candidates:
    """A neighbour gains only if the ranker already has it: "loss" is a near neighbour of "profit"."""
    nearest = max(near.values(), default=1)
    gains = np.array([near.get(word, 0.0) for word in stored.words.tolist()]) / nearest
    scores = stored.scores + NEIGHBOUR_GAIN * trusted * gains
    offered = slice(len(stored.senses))
    scores[offered] += SENSE_SHIFT * shifts[stored.senses]
    if len(stored.senses):  # the same total as before, so that scores stay comparable
        scores += np.log(np.exp(stored.scores[offered]).sum() / np.exp(scores[offered]).sum())
    return stored._replace(scores=scores)
