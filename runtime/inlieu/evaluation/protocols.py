"""The ways of scoring substitutes against a gold standard."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import partial

from inlieu.evaluation.items import Answer, AnyItem
from inlieu.evaluation.measures import f_measure, gap, precision, recall, semeval
from inlieu.evaluation.report import Metric, Sums, Tally, ratio

Items = Sequence[AnyItem]
# Percent of SWORDS' judges: over half, and at least one in ten
JUDGEMENTS = {"acceptable": 50.001, "conceivable": 10.0}


def _tally(
    items: Items, names: Sequence[str], rows: Iterable[Sequence[float]], metrics: dict[str, Metric]
) -> Tally:
    columns = {"instances": [1] * len(items), **dict(zip(names, zip(*rows)))}
    return Tally([item.group for item in items], [item.pos for item in items], columns, metrics)


def thesis(items: Items, answers: Iterable[Answer]) -> Tally:
    """GAP with mean ranks for ties, over every target: an unanswered one scores zero."""
    rows = ((bool(r.words), gap(r.words, item.gold, r.scores)) for item, r in zip(items, answers))
    metrics = {
        "gap": ratio("gap"),
        "coverage": ratio("answered"),
        "gap_answered": ratio("gap", "answered"),
    }
    return _tally(items, ("answered", "gap"), rows, metrics)


def single_words(items: Items) -> list[AnyItem]:
    """For ranking: gold without spaces or hyphens, and only the items that have some left."""
    kept = (
        item._replace(gold={w: n for w, n in item.gold.items() if " " not in w and "-" not in w})
        for item in items
    )
    return [item for item in kept if item.gold]


def pools(items: Items) -> dict[str, list[str]]:
    """Each word's candidates: all that anyone gave for it, in alphabetical order, with no counts."""
    pooled: dict[str, set[str]] = defaultdict(set)
    for item in items:
        pooled[item.group].update(item.gold)
    return {group: sorted(words) for group, words in pooled.items()}


def ranking(items: Items, orders: Iterable[Sequence[str]]) -> Tally:
    rows = (
        (
            bool(words),
            gap(words, item.gold),
            precision(words, item.gold, 1),
            precision(words, item.gold, 3),
        )
        for item, words in zip(items, orders)
    )
    names = "gap", "p@1", "p@3"
    return _tally(items, ("answered", *names), rows, {name: ratio(name) for name in names})


def generation(items: Items, answers: Iterable[Answer], seen: Collection[str] = ()) -> Tally:
    """`seen` holds the lemmas of the training split, if the others are to be reported apart."""

    def row(item: AnyItem, words: Sequence[str]) -> tuple[float, ...]:
        gold, new = item.gold, item.lemma.lower() not in seen
        first = precision(words, gold, 1)
        found = gap(words, gold), first, precision(words, gold, 3), recall(words, gold, 10)
        return bool(words), *found, new, new and first, *semeval(words, gold)

    names = "gap", "p@1", "p@3", "r@10"
    metrics = {name: ratio(name) for name in names}
    metrics |= {"p@1_unseen": ratio("new right", "new")} if seen else {}
    metrics |= {name: ratio(name, "counted") for name in ("best", "oot")}
    metrics |= {name: ratio(name, "modes") for name in ("best_mode", "oot_mode")}
    of_semeval = "counted", "best", "oot", "modes", "best_mode", "oot_mode"
    columns = "answered", *names, "new", "new right", *of_semeval
    return _tally(items, columns, (row(item, r.words) for item, r in zip(items, answers)), metrics)


def swords(items: Items, answers: Iterable[Answer]) -> Tally:
    """F at ten, from counts summed over all targets. Lenient first drops what nobody judged."""
    settings = {
        f"f10_{judgement}_{'lenient' if lenient else 'strict'}": (least, lenient)
        for lenient in (True, False)
        for judgement, least in JUDGEMENTS.items()
    }

    def row(item: AnyItem, words: Sequence[str]) -> list[float]:
        counts: list[float] = [bool(words)]
        for least, lenient in settings.values():
            good = {word for word, share in item.gold.items() if share >= least}
            distinct = dict.fromkeys(map(str.lower, words))
            guesses = [word for word in distinct if word in item.gold or not lenient][:10]
            counts += len(good.intersection(guesses)), len(guesses), min(10, len(good))
        return counts

    def f10(name: str, sums: Sums) -> float:
        return f_measure(*(sums[f"{name} {count}"] for count in ("hits", "guesses", "wanted")))

    columns = [
        "answered",
        *(f"{name} {count}" for name in settings for count in ("hits", "guesses", "wanted")),
    ]
    rows = (row(item, r.words) for item, r in zip(items, answers))
    return _tally(items, columns, rows, {name: partial(f10, name) for name in settings})
