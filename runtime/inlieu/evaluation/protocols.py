"""The ways of scoring a method's substitutes against a gold standard."""

from collections.abc import Iterable, Sequence

from inlieu.evaluation.items import Item
from inlieu.evaluation.measures import gap
from inlieu.evaluation.report import Metric, Tally, ratio
from inlieu.methods.base import Ranking


def _tally(
    items: Sequence[Item],
    names: Sequence[str],
    rows: Iterable[Sequence[float]],
    metrics: dict[str, Metric],
) -> Tally:
    columns = {"instances": [1] * len(items), **dict(zip(names, zip(*rows)))}
    return Tally([item.lemma for item in items], [item.pos for item in items], columns, metrics)


def thesis(items: Sequence[Item], rankings: Iterable[Ranking]) -> Tally:
    """GAP with mean ranks for ties, over every target: an unanswered one scores zero."""
    rows = ((bool(r.words), gap(r.words, item.gold, r.scores)) for item, r in zip(items, rankings))
    metrics = {
        "gap": ratio("gap"),
        "coverage": ratio("answered"),
        "gap_answered": ratio("gap", "answered"),
    }
    return _tally(items, ("answered", "gap"), rows, metrics)
