"""The runtime's small linear models: within each group of rows, a softmax fitted to counts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

CLASSES = "nvar"


class Group(NamedTuple):
    """The candidates of one target."""

    lemma: str
    pos: str
    features: np.ndarray  # feature x candidate
    counts: np.ndarray


def features(logits: Callable[[np.ndarray], np.ndarray], count: int) -> np.ndarray:
    """The runtime never lays its features out, but it is linear in its `count` weights."""
    return np.array([logits(weights) for weights in np.eye(count, dtype=np.float32)])


def fit(groups: Sequence[Group], spread: float = 30.0) -> dict[str, np.ndarray]:
    """Weights for each part of speech, drawn towards those that all share by a penalty of `spread`."""
    groups = sorted(
        (g for g in groups if g.counts.any()), key=lambda group: CLASSES.index(group.pos)
    )
    features = np.concatenate([group.features for group in groups], 1)
    scale = features.std(1) + 1e-6
    features = (features / scale[:, None]).astype(np.float32)
    counts = np.concatenate([group.counts for group in groups]).astype(np.float32)
    sizes = np.array([len(group.counts) for group in groups])
    starts = np.cumsum(sizes) - sizes
    totals = np.add.reduceat(counts, starts)
    ends = np.cumsum([sum(len(g.counts) for g in groups if g.pos == pos) for pos in CLASSES])
    slices = [slice(start, end) for start, end in zip([0, *ends], ends)]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        shared, *own = flat.reshape(len(CLASSES) + 1, -1).astype(np.float32)
        logits = np.concatenate([(shared + w) @ features[:, part] for w, part in zip(own, slices)])
        logits -= np.repeat(np.maximum.reduceat(logits, starts), sizes)
        odds = np.exp(logits)
        sums = np.add.reduceat(odds, starts)
        errors = odds * np.repeat(totals / sums, sizes) - counts
        slopes = np.array([features[:, part] @ errors[part] for part in slices])
        value = (totals * np.log(sums)).sum(dtype=float) - (counts * logits).sum(dtype=float)
        value += spread * float(np.square(own).sum()) + float(shared @ shared)
        gradient = np.vstack([slopes.sum(0) + 2 * shared, slopes + 2 * spread * np.array(own)])
        return value, gradient.ravel().astype(float)

    start = np.zeros((len(CLASSES) + 1) * len(features))
    with threadpool_limits(1):  # thin products, which threads only slow down
        found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80}).x
    shared, *own = found.reshape(len(CLASSES) + 1, -1)
    return {pos: (shared + weights) / scale for pos, weights in zip(CLASSES, own)}
