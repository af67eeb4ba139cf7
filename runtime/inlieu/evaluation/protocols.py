"""The ways of scoring a method's substitutes against a gold standard."""

from collections.abc import Iterable, Sequence

from inlieu.evaluation.items import Item
from inlieu.evaluation.measures import gap
from inlieu.evaluation.report import Metric, Tally, ratio
from inlieu.methods.base import Ranking


def _tally(
    items: Sequence[Item], rows: list[dict[str, float]], metrics: dict[str, Metric]
) -> Tally:
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    lemmas, classes = [item.lemma for item in items], [item.pos for item in items]
    return Tally(lemmas, classes, {"instances": [1] * len(items), **columns}, metrics)


def thesis(items: Sequence[Item], rankings: Iterable[Ranking]) -> Tally:
    """GAP with mean ranks for ties, over every target: an unanswered one scores zero."""
    rows = [
        {"answered": bool(ranking.words), "gap": gap(ranking.words, item.gold, ranking.scores)}
        for item, ranking in zip(items, rankings)
    ]
    metrics = {
        "gap": ratio("gap"),
        "coverage": ratio("answered"),
        "gap_answered": ratio("gap", "answered"),
    }
    return _tally(items, rows, metrics)
