"""The two context-free rankings of SubFinder (Hassan et al. 2007), as in section 3.1.2 of the thesis."""

from inlieu.methods.base import Ranking
from inlieu.methods.first_sense import FirstSense
from inlieu.text.sentence import Occurrence


class SubFinder(FirstSense):
    def substitutes(self, target: Occurrence) -> Ranking:
        """The most common sense's first word scores 1, and each further source that lists a word adds 1."""
        rows = [
            (word, score + sources.bit_count() - 1, sense, sources)
            for word, score, sense, sources in zip(*super().substitutes(target))
        ]
        return Ranking(*zip(*sorted(rows, key=lambda row: -row[1])))
