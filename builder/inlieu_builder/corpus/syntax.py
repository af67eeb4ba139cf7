"""The sections of the `thater` method: a thesaurus's PMI vectors."""

from itertools import accumulate

import numpy as np

from inlieu.bundle.arrays import pack_array
from inlieu.bundle.container import Sections
from inlieu.bundle.tables import Index
from inlieu.errors import DataError
from inlieu_builder.corpus.thesaurus import Thesaurus


def syntax_sections(thesaurus: Thesaurus) -> Sections:
    """A row for each word. A column is a relation and the row of the word at its other end."""
    rows = {f"{word} {pos}": number for number, (word, pos) in enumerate(thesaurus)}
    relations: dict[str, int] = {}
    cells, sizes = [], []
    for row in thesaurus.values():
        features = (feature.split(" ", 1) for feature in row.features)
        own = [
            (relations.setdefault(relation, len(relations)), rows[other], weight)
            for (relation, other), weight in zip(features, row.information)
            if other in rows
        ]
        cells += own
        sizes.append(len(own))
    if not cells:
        raise DataError(
            "--syntax needs a thesaurus from `inlieu thesaurus`; Lin's own has no vectors"
        )
    kinds, others, weights = np.array(cells).T
    return {
        **Index.pack("syntax.words", list(rows)),
        **Index.pack("syntax.relations", list(relations)),
        **pack_array("syntax.starts", np.array([0, *accumulate(sizes)], np.int32)),
        **pack_array("syntax.columns", (kinds * len(rows) + others).astype(np.uint32)),
        **pack_array("syntax.weights", weights.astype(np.float16)),
    }
