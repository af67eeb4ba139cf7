"""A small bundle's ranker. Dimensions come in order of use, so vectors just end sooner."""

from itertools import takewhile

import numpy as np

from inlieu.bundle.arrays import Array, pack_array, pack_quantised
from inlieu.bundle.container import Bundle, Sections
from inlieu.bundle.tables import Records
from inlieu.methods.local_fit import UNKNOWN_FORM
from inlieu_builder.ranker.algebra import unit
from inlieu_builder.recipe import Shrink
from inlieu_builder.shrink.selection import Selection

EDGE_ZIPF = 7.0  # how common the edge of a sentence is


def ranker_sections(full: Bundle, kept: Selection, to: Shrink) -> Sections:
    records = (
        {pos: found.pack() for pos in "nvar" if (found := kept.candidates.get((number, pos)))}
        for number in kept.lemmas
    )
    return {
        "ranker.candidates": Records.pack(record or None for record in records),
        "senses.collocations": Records.pack([]),
        **_vectors(full, kept, to),
        **_slots(full, kept, to),
        **_bigrams(full, kept, to.bigrams),
    }


def _vectors(full: Bundle, kept: Selection, to: Shrink) -> Sections:
    words, senses = (Array.read(full, f"vectors.{name}") for name in ("words", "senses"))
    covered = list(takewhile(lambda sense: sense < len(senses.values), kept.senses))
    meanings, glosses = words.rows(kept.lemmas), senses.rows(np.array(covered[: to.senses], int))
    return {
        **pack_quantised("vectors.words", unit(meanings[:, : to.dimensions])),
        **pack_quantised("vectors.senses", unit(glosses[:, : to.dimensions])),
    }


def _slots(full: Bundle, kept: Selection, to: Shrink) -> Sections:
    fits, slots = (Array.read(full, name) for name in ("vectors.fits", "slots.vectors"))
    rows = Array.read(full, "slots.rows").values
    rows = rows[:, [number for number in kept.lemmas[: to.neighbours] if number < rows.shape[1]]]
    used, renumbered = np.unique(np.append(0, rows), return_inverse=True)
    return {
        **pack_array("vectors.fits", fits.values[kept.lemmas, : to.fit_dimensions], fits.scale),
        **pack_array("slots.vectors", slots.values[used, : to.fit_dimensions], slots.scale),
        **pack_array("slots.rows", renumbered[1:].reshape(rows.shape).astype(np.uint16)),
    }


def _bigrams(full: Bundle, kept: Selection, count: int) -> Sections:
    starts, columns, gains, forms = (
        Array.read(full, f"bigrams.{name}") for name in ("starts", "words", "gains", "forms")
    )
    sizes = np.diff(starts.values)
    tokens, sides = np.divmod(np.repeat(np.arange(len(sizes)), sizes), 2)
    edge = len(sizes) // 2 - 1
    zipfs = np.append(np.frombuffer(full["words.zipf"][:edge], np.uint8) / 20, EDGE_ZIPF)
    numbers = np.append(kept.renumbered[:edge], len(kept.words))
    rows, words = 2 * numbers[tokens] + sides, kept.renumbered[columns.values]
    known = np.flatnonzero((numbers[tokens] != UNKNOWN_FORM) & (words != UNKNOWN_FORM))
    # Roughly, the log of how often a bigram is met. On CoInCo's dev split this beat its gain's size.
    worth = zipfs[tokens] + 0.75 * zipfs[columns.values] + gains.values * gains.scale / np.log(10)
    best = known[np.argsort(-worth[known], kind="stable")[:count]]
    best = best[np.lexsort((words[best], rows[best]))]
    ends = np.searchsorted(rows[best], np.arange(2 * (len(kept.words) + 1) + 1))
    return {
        **pack_array("bigrams.starts", ends.astype(np.uint32)),
        **pack_array("bigrams.words", words[best]),
        **pack_array("bigrams.gains", gains.values[best], gains.scale),
        **pack_array("bigrams.forms", kept.renumbered[forms.values[..., kept.lemmas]]),
    }
