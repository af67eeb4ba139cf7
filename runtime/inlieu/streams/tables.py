"""Reading a table in the one dialect that fits it.

Every likely dialect is in the running at first, and drops out at a row that it does not fit. Where
two that fit would split a row differently, the rows below decide. If they do not, the user must.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from inlieu.errors import DataError
from inlieu.streams.dialects import Dialect, Record
from inlieu.streams.lines import Lines, Row

SEPARATORS = ",;\t|"
LOOKAHEAD = 1000  # rows

Readings = dict[Dialect, Record]


class Unsettled(DataError):
    """Its arguments are the cause, and the option of `augment` that would settle it."""

    def __str__(self) -> str:
        return "; ".join(self.args)


class Layout(NamedTuple):
    """What is known of a table. A mark that is None is to be found out, and "" means no such mark."""

    separator: str | None = None
    quote: str | None = None
    escape: str | None = None
    header_line: int | None = None  # 0 if it has no header
    tsv: bool = False
    ragged: bool = False  # a row may leave off its last cells

    def dialects(self) -> list[Dialect]:
        """The commoner come first. The last have no separator: their lines are whole cells."""
        separators = [*SEPARATORS, ""] if self.separator is None else [self.separator]
        escapes = ["", "\\"] if self.escape is None else [self.escape]
        quotes = ['"', "", "'"] if self.quote is None else [self.quote]
        return [
            # In TSV a stray quotation mark shows that no cell is quoted.
            Dialect(
                separator, quote, escape, len(quotes) == 1 or (quote == '"' and separator != "\t")
            )
            for separator, escape, quote in product(separators, escapes, quotes)
        ]

    def allows_one_column(self, dialect: Dialect) -> bool:
        """Such a table shows no separator, so its format alone tells how it is quoted."""
        if self.tsv and self.separator is None:
            return dialect.separator == "\t"
        return bool(dialect.quote) or self.quote is not None


class Cells(NamedTuple):
    record: Record
    dialect: Dialect

    @property
    def texts(self) -> list[str]:
        return [self.dialect.text(cell) for cell in self.record.cells]

    @property
    def written(self) -> str:
        return self.dialect.separator.join(self.record.cells) + self.record.end


def column_key(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name.lower()).strip()


@dataclass
class Table:
    """A table whose header, if it has one, has been read."""

    lines: Lines
    dialects: list[Dialect]
    width: int
    header: Cells | None = None
    skipped: str = ""  # a note on the titles above the header
    ragged: bool = False

    @property
    def headings(self) -> list[str]:
        return self.header.texts if self.header else [""] * self.width

    def columns(self, names: Collection[str]) -> list[int]:
        keys = set(map(column_key, names))
        return [place for place, name in enumerate(self.headings) if column_key(name) in keys]

    def rows(self) -> Iterator[Row]:
        """Each holds its Cells, or the error that says why its line starts no row."""
        lines = self.lines
        while line := next(lines.ahead(), ""):
            number = lines.number
            if self.width > 1 and not line.strip(" \r\n"):
                lines.skip(1)
            elif cells := self._row(line):
                lines.skip(cells.record.lines)
                yield Row(number, cells)
            else:
                # One line alone is given up, since an open quote may have swallowed good rows.
                error = self._misfit()
                lines.skip(1)
                yield Row(number, error)

    def _row(self, line: str) -> Cells | None:
        first = self.dialects[0]
        agreed = len(self.dialects) == 1 or all(d.is_plain(line) for d in self.dialects)
        if agreed and (record := first.split([line])) and self._exactly(record):
            return Cells(record, first)
        readings = read(self.lines, 0, self.dialects)
        for fits in self._exactly, self._nearly:
            fitting = {dialect: record for dialect, record in readings.items() if fits(record)}
            if claims(fitting, first):
                cells, self.dialects = settled(self.lines, 0, fitting, first, self.width)
                return cells
        return None

    def _exactly(self, record: Record) -> bool:
        return len(record.cells) == self.width

    def _nearly(self, record: Record) -> bool:
        """Whether it has a cell under each heading and nothing past them, or is empty."""
        filled = _filled(record.cells)
        least = 0 if self.ragged or not filled else _filled(self.headings) or self.width
        return len(record.cells) >= least and filled <= self.width

    def _misfit(self) -> Unsettled:
        dialect = self.dialects[0]
        record = dialect.split(self.lines.ahead())
        if record is None or record.lines > 1:
            cause = "a quotation mark is left open or out of place"
            return Unsettled(cause, "mend it, or give --quote none if no cell is quoted")
        found = len(record.cells)
        wanted = f"under {self.width} headings" if self.header else f"in a table of {self.width}"
        cause = f"{found} cell{'s' * (found > 1)} {wanted}"
        if not dialect.quote:
            return Unsettled(cause, "mend the row, or give --quote '\"' if cells are quoted")
        if found < self.width:
            return Unsettled(f"{cause}; add the missing ones, or quote a cell with a line break")
        return Unsettled(f"{cause}; quote the cell that holds {dialect.separator!r}")


def _filled(cells: Collection[str]) -> int:
    """How many cells there are, but for empty ones at the end."""
    return max((place for place, cell in enumerate(cells, 1) if cell.strip()), default=0)


def read(lines: Lines, start: int, dialects: list[Dialect]) -> Readings:
    """The record that is `start` lines ahead, in each dialect in which it is well formed."""
    return {
        dialect: record for dialect in dialects if (record := dialect.split(lines.ahead(start)))
    }


def claims(readings: Readings, usual: Dialect) -> Readings:
    """The readings that have something to say for them, beyond ignoring the usual quotes.

    CSV has a standard, which quotes, and TSV has none. But any that fits is a rival to a cell of
    several lines that would each be a whole row, since two stray quotes make such a cell.
    """
    shown = {
        dialect: record
        for dialect, record in readings.items()
        if dialect.quote in (usual.quote, '"')
        or (dialect.separator == "\t" and not dialect.quote)
        or any(map(dialect.is_quoted, record.cells))
    }
    return readings if any(r.lines > 1 and len(r.cells) > 1 for r in shown.values()) else shown


def settled(
    lines: Lines, start: int, readings: Readings, usual: Dialect, width: int | None = None
) -> tuple[Cells, list[Dialect]]:
    """The one right reading of the record at `start`, and the dialects that agree with it."""
    rivals = claims(readings, usual)
    if len(set(rivals.values())) > 1:
        misfits = {d: fit(lines, start, d, width or len(r.cells))[1] for d, r in rivals.items()}
        rivals = {d: r for d, r in rivals.items() if misfits[d] == min(misfits.values())}
    (dialect, record), *others = rivals.items()
    for other, its_record in others:
        if its_record != record:
            mark = next(m for m in _MARKS if getattr(dialect, m) != getattr(other, m))
            both = [getattr(dialect, mark), getattr(other, mark)]
            raise Unsettled(
                f"{lines.name}, line {lines.number + start}: {_MARKS[mark]}",
                "say which with " + " or ".join(f"--{mark} {_typed(value)}" for value in both),
            )
    return Cells(record, dialect), [d for d in readings if readings[d] == record]


_MARKS = {
    "separator": "two separators fit",
    "quote": "a quotation mark may enclose a cell, or be part of the text",
    "escape": "a backslash may escape what follows it, or be part of the text",
}


def _typed(mark: str) -> str:
    return {"": "none", "\t": "tab", "'": '"\'"'}.get(mark, f"'{mark}'")


def fit(lines: Lines, start: int, dialect: Dialect, *widths: int) -> tuple[int, int]:
    """How many of the rows from `start` on have one of these widths, and how many do not."""
    good = bad = 0
    for _ in range(LOOKAHEAD):
        if not (line := next(lines.ahead(start), "")):
            break
        record = dialect.split(lines.ahead(start))
        if record and len(record.cells) in widths:
            good, start = good + 1, start + record.lines
        else:
            bad, start = bad + bool(line.strip()), start + 1
    return good, bad
