"""Scoring senses: all-words disambiguation, and predominant senses on SemCor."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from inlieu.bundle.inventory import Inventory
from inlieu.evaluation.measures import f_measure
from inlieu.evaluation.report import Tally, ratio
from inlieu.evaluation.semcor import Word
from inlieu.evaluation.wsd import Instance

Predominant = Callable[[str, str], Collection[str]]  # a lemma and its class -> sense keys, if any
MIN_USES = 3


def all_words(instances: Sequence[Instance], answers: Iterable[Collection[str]]) -> Tally:
    rows = [(1, bool(keys), not i.keys.isdisjoint(keys)) for i, keys in zip(instances, answers)]
    metrics = {
        "precision": ratio("right", "answered"),
        "recall": ratio("right"),
        "f1": lambda sums: f_measure(sums["right"], sums["answered"], sums["instances"]),
    }
    columns = dict(zip(("instances", "answered", "right"), zip(*rows)))
    return Tally([i.lemma for i in instances], [i.pos for i in instances], columns, metrics)  # type: ignore[arg-type]


def predominance(inventory: Inventory, words: Iterable[Word], predominant: Predominant) -> Tally:
    """McCarthy et al.'s measures, over polysemous nouns tagged more than twice that get an answer.

    PS_acc is the share of those nouns whose commonest sense is found, and WSD_sc the share of their
    uses that have the sense found. The random baseline is its expected value.
    """
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for word in words:
        if word.pos == "n":
            uses[word.lemma][word.key] += 1
    nouns, rows = [], []
    for lemma, tagged in sorted(uses.items()):
        entry = inventory.entry(lemma, "n", sources=1)
        senses = [set(inventory.text(sense).keys) for sense in entry.senses] if entry else []
        counts = [sum(tagged[key] for key in keys) for keys in senses]
        if len(senses) > 1 and sum(counts) >= MIN_USES:
            nouns.append(lemma)
            if not (keys := predominant(lemma, "n")):
                rows.append((1, 0, 0, 0, 0, 0.0, 0.0))
                continue
            right, most = sum(tagged[key] for key in set(keys)), max(counts)
            chance = counts.count(most) / len(senses), sum(counts) / len(senses)
            rows.append((1, 1, right == most, sum(counts), right, *chance))
    names = "instances", "answered", "found", "uses", "right", "found by chance", "right by chance"
    metrics = {
        "ps_acc": ratio("found", "answered"),
        "wsd_sc": ratio("right", "uses"),
        "random_ps_acc": ratio("found by chance", "answered"),
        "random_wsd_sc": ratio("right by chance", "uses"),
        "coverage": ratio("answered"),
    }
    return Tally(
        nouns,
        ["n"] * len(nouns),
        {name: [row[i] for row in rows] for i, name in enumerate(names)},
        metrics,
    )
