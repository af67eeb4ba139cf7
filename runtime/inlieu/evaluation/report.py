"""Scores, with their signatures and bootstrap intervals."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

RESAMPLES = 1000
BUCKETS = 128
SEED = 0

Sums = Mapping[str, float]
Metric = Callable[[Sums], float]


def ratio(part: str, whole: str = "instances") -> Metric:
    return lambda sums: sums[part] / sums[whole] if sums[whole] else 0.0


class Tally(NamedTuple):
    """Numbers for each instance, and the metrics that their sums give."""

    lemmas: Sequence[str]
    classes: Sequence[str]  # parts of speech
    columns: dict[str, Sequence[float]]  # "instances" and "answered" among them
    metrics: dict[str, Metric]

    def sums(self, groups: Sequence[Any]) -> dict[Any, dict[str, float]]:
        members: dict[Any, list[int]] = {}
        for row, group in enumerate(groups):
            members.setdefault(group, []).append(row)
        return {
            group: {
                name: sum(map(column.__getitem__, rows)) for name, column in self.columns.items()
            }
            for group, rows in sorted(members.items())
        }

    def scores(self, sums: Sums) -> dict[str, float]:
        return {name: 100 * metric(sums) for name, metric in self.metrics.items()}

    def totals(self) -> dict[str, float]:
        return self.scores({name: sum(column) for name, column in self.columns.items()})

    def resampled(self) -> list[dict[str, float]]:
        """The scores of seeded bootstrap samples, which depend on the lemmas alone and so pair up.

        A lemma's instances are far from independent, so they are drawn together. Lemmas are dealt
        into buckets by a hash, which keeps them independent and the bootstrap quick.
        """
        bucket = {lemma: crc32(lemma.encode()) % BUCKETS for lemma in set(self.lemmas)}
        buckets = list(self.sums([bucket[lemma] for lemma in self.lemmas]).values())
        rows = [tuple(sums.values()) for sums in buckets]
        # Two random bytes pick a row, which is several times quicker than `choices`.
        size, dealt = len(rows), rows * (2**16 // len(rows) + 1)
        picks = memoryview(Random(SEED).randbytes(2 * size * RESAMPLES)).cast("H")
        drawn = (map(dealt.__getitem__, picks[n * size : (n + 1) * size]) for n in range(RESAMPLES))
        samples = (map(sum, zip(*sample)) for sample in drawn)
        return [self.scores(dict(zip(self.columns, sample))) for sample in samples]


def _interval(values: list[float]) -> list[float]:
    """The middle 95%."""
    values = sorted(values)
    return [round(values[len(values) // 40], 3), round(values[-1 - len(values) // 40], 3)]


def _rounded(scores: dict[str, float]) -> dict[str, float]:
    return {name: round(score, 3) for name, score in scores.items()}


def report(signature: Mapping[str, object], tally: Tally) -> dict[str, Any]:
    """What `inlieu eval --json` prints."""
    samples = tally.resampled()
    return {
        "signature": "|".join(f"{key}:{value}" for key, value in signature.items() if value),
        "instances": len(tally.lemmas),
        "answered": int(sum(tally.columns["answered"])),
        "metrics": _rounded(tally.totals()),
        "intervals": {name: _interval([s[name] for s in samples]) for name in tally.metrics},
        "by_pos": {
            pos: {"instances": int(sums["instances"]), **_rounded(tally.scores(sums))}
            for pos, sums in tally.sums(tally.classes).items()
        },
    }


def paired_test(ours: Tally, theirs: Tally) -> dict[str, dict[str, Any]]:
    """For each metric: our lead, its interval, and the two-sided p-value of a paired bootstrap."""
    totals = ours.totals(), theirs.totals()
    pairs = list(zip(ours.resampled(), theirs.resampled()))
    result = {}
    for name in ours.metrics:
        leads = [a[name] - b[name] for a, b in pairs]
        against = min(sum(lead <= 0 for lead in leads), sum(lead >= 0 for lead in leads))
        result[name] = {
            "difference": round(totals[0][name] - totals[1][name], 3),
            "interval": _interval(leads),
            "p": round(min(1.0, 2 * (against + 1) / (RESAMPLES + 1)), 3),
        }
    return result
