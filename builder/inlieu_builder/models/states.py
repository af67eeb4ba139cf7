"""What an encoder makes of a word in a short frame."""

from collections.abc import Sequence

import numpy as np

from inlieu_builder.cache import cached_array
from inlieu_builder.models.bert import Checkpoint
from inlieu_builder.sources.streams import progress

Framed = tuple[str, str | None, str]  # the text before, the word or None for a mask, the text after
VERSION = 1  # of the graph and of the pooling, for the cache


def states(checkpoint: Checkpoint, texts: Sequence[Framed], step: str) -> np.ndarray:
    """A row for each text: the mean state of its word's pieces."""

    def compute() -> np.ndarray:
        network = checkpoint.network
        pieces, spans = [], []
        for before, word, after in texts:
            left, right = (
                [p for w in side.split() for p in network.pieces(w)] for side in (before, after)
            )
            middle = (word and network.pieces(word)) or [network.mask]
            pieces.append(left + middle + right)
            spans.append(slice(len(left), len(left) + len(middle)))
        result = np.empty((len(texts), checkpoint.embeddings.shape[1]), np.float16)
        rows = (pair for batch in network.states(pieces) for pair in zip(*batch))
        for row, state in progress(rows, f"Encoding {step}", len(texts)):
            result[row] = state[spans[row]].mean(0)
        return result

    return cached_array(step, (VERSION, checkpoint.model, texts), compute).astype(np.float32)
