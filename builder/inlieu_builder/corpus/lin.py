"""Lin's (1998) distributional thesaurus, from counted triples."""

from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np
from scipy import sparse

from inlieu_builder.corpus.thesaurus import Row
from inlieu_builder.ranker.algebra import matrix
from inlieu_builder.sources.streams import progress

MEMORY = "1GB"  # past this DuckDB spills to disk
CELLS = 1 << 24  # similarities held at once

_COUNTS = """
CREATE TABLE counts AS
    SELECT word, pos, relation, other, sum(n)::DOUBLE AS n FROM read_parquet($shards) GROUP BY ALL;
"""
# I(w, r, x) = log P(x | w, r) / P(x | r), where it is positive
_WEIGHTS = """
CREATE TABLE weights AS
WITH triples AS (FROM counts WHERE relation <> ''),
     wr AS (SELECT word, pos, relation, sum(n) AS wr FROM triples GROUP BY ALL),
     rx AS (SELECT relation, other, sum(n) AS rx FROM triples GROUP BY ALL),
     r AS (SELECT relation, sum(n) AS r FROM triples GROUP BY ALL),
     frequent AS (SELECT word, pos, n::BIGINT AS count FROM counts WHERE relation = '' AND n >= $least)
SELECT word, pos, count, relation || ' ' || other AS feature, ln((n / wr) / (rx / r)) AS information
FROM triples JOIN frequent USING (word, pos) JOIN wr USING (word, pos, relation)
     JOIN rx USING (relation, other) JOIN r USING (relation)
WHERE information > 0
"""


def similarities(information: sparse.csr_array, rows: slice) -> np.ndarray:
    """Lin's similarity: the information in the features that two words share, over that in all of theirs."""
    has, totals = information.sign(), information.sum(1)
    shared = information[rows] @ has.T + has[rows] @ information.T
    return shared.toarray() / (totals[rows, None] + totals)


def thesaurus_rows(shards: list[Path], spill: Path, least: int, k: int) -> Iterator[Row]:
    """Counting is DuckDB's, on disk if need be. Only frequent words' weights come into memory."""
    settings = {
        "memory_limit": MEMORY,
        "temp_directory": str(spill),
        "preserve_insertion_order": False,
    }
    with duckdb.connect(config=settings) as database:  # type: ignore[arg-type]
        database.execute(_COUNTS, {"shards": list(map(str, shards))})
        database.execute(_WEIGHTS, {"least": least})
        for pos in "nvar":
            yield from _rows(database, pos, k)


def _rows(database: duckdb.DuckDBPyConnection, pos: str, k: int) -> Iterator[Row]:
    def query(columns: str, order: str) -> duckdb.DuckDBPyConnection:
        return database.execute(
            f"SELECT {columns} FROM weights WHERE pos = ? ORDER BY {order}", [pos]
        )

    words = query("DISTINCT word, count", "word").fetchall()
    features = np.array(
        [name for (name,) in query("DISTINCT feature", "feature").fetchall()], object
    )
    ranks = "dense_rank() OVER (ORDER BY word) - 1, dense_rank() OVER (ORDER BY feature) - 1, information"
    rows, columns, values = query(ranks, "1, 2").fetchnumpy().values()
    information = matrix(rows, columns, (len(words), len(features)), values)
    step = max(1, CELLS // max(1, len(words)))
    for first in progress(range(0, len(words), step), "Comparing words"):
        for row, scores in enumerate(similarities(information, slice(first, first + step)), first):
            scores[row] = 0
            floor = np.partition(scores, -k)[-k] if k < len(scores) else 0
            near = np.flatnonzero((scores >= floor) & (scores > 0))
            near = near[np.argsort(-scores[near], kind="stable")[:k]]
            own = slice(*information.indptr[row : row + 2])
            yield Row(
                words[row][0], pos, words[row][1], [words[n][0] for n in near], scores[near].tolist(),
                features[information.indices[own]].tolist(), information.data[own].tolist(),
            )  # fmt: skip
