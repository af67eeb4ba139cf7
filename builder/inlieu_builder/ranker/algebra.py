"""The little linear algebra that the ranker's tables share."""

import numpy as np
from scipy import sparse


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)


def principal_axes(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The variances along them, the largest first, and the axes as columns."""
    variances, axes = np.linalg.eigh((rows.T @ rows).astype(np.float64) / max(1, len(rows)))
    return np.maximum(variances[::-1], 1e-12).astype(np.float32), axes[:, ::-1].astype(np.float32)


def whitened(rows: np.ndarray, power: float = 0.25) -> np.ndarray:
    """Centred, along the principal axes, with the dominant ones damped, and of unit length."""
    rows = rows - rows.mean(0)
    variances, axes = principal_axes(rows)
    return unit(rows @ (axes / (variances + variances.mean() / 10) ** power))


def ridge(given: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The linear map that best takes the rows of one to those of the other."""
    return np.linalg.solve(
        given.T @ given + np.eye(given.shape[1], dtype=np.float32), given.T @ wanted
    )


def matrix(
    rows: object, columns: object, shape: tuple[int, int], values: object = None
) -> sparse.csr_array:
    """A sparse matrix. With no values it holds ones, however often a cell is named."""
    rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    given = np.ones(len(rows)) if values is None else values
    result = sparse.csr_array((np.asarray(given, np.float32), (rows, columns)), shape)
    return result.sign() if values is None else result


def shares(links: sparse.csr_array, power: float = 1.0) -> sparse.csr_array:
    """Each row divided by its sum, to a power: a link says less when it is one of many."""
    sums = np.maximum(links.sum(1), 1e-9) ** -power
    return (sparse.diags_array(sums.astype(np.float32)) @ links).tocsr()
