"""Which systems are scored, and the report that names them."""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

import inlieu
from inlieu.errors import QueryError
from inlieu.evaluation.report import Tally, paired_test, report
from inlieu.evaluation.systems import Ours, Predictions, System
from inlieu.methods import METHODS

Report = dict[str, Any]


class Contest(NamedTuple):
    """Which system is scored, and against which other: a method's name, or a predictions file."""

    bundle: str | None = None
    only: Sequence[str] = ()
    without: Sequence[str] = ()
    method: str | None = None
    context: int | None = None
    predictions: str | None = None
    against: str | None = None

    def ours(self, method: str | None) -> Ours:
        return Ours(
            inlieu.load(self.bundle, only=self.only, without=self.without), method, self.context
        )

    def systems(self, ids: Container[str]) -> list[System]:
        """`ids` are all that the data set has, whether they are scored or not."""
        if self.predictions and self.method:
            raise QueryError("give --method or --predictions; to compare the two, use --against")
        found: list[System] = [
            Predictions(self.predictions, ids) if self.predictions else self.ours(self.method)
        ]
        if self.against:
            found.append(
                self.ours(self.against)
                if self.against in METHODS
                else Predictions(self.against, ids)
            )
        return found


def reported(
    data: dict[str, object], systems: Sequence[System], tallies: Sequence[Tally], seen: bool
) -> Report:
    """`seen` says whether the data holds some of what trained methods learned from."""
    leak = seen and any(system.trained for system in systems)
    warning = {"warning": leak and "includes-training-data", "version": inlieu.__version__}
    result = report(data | systems[0].signature() | warning, tallies[0]) | {
        "includes_training_data": leak
    }
    if len(systems) > 1:
        name = next(iter(systems[1].signature().values()))
        result["against"] = {"system": name, "metrics": paired_test(*tallies)}
    return result
