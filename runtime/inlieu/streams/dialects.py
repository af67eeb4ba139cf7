"""The ways in which a table may be written, and splitting a record in one of them.

The csv module gives cells without their quotation marks, and so could not write the other cells
of a row back as they came: "007" would become 007.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from inlieu.errors import DataError
from inlieu.streams.lines import MAX_LINE

MAX_SPAN = 50_000  # lines of a record, so that an open quote does not draw the file into memory


class Record(NamedTuple):
    cells: tuple[str, ...]  # as they were written, with their quotation marks
    end: str
    lines: int


@dataclass(frozen=True, eq=False)
class Dialect:
    """Each mark is a character, or "" if there is none."""

    separator: str
    quote: str
    escape: str  # without one, a quotation mark inside a quoted cell is doubled
    lenient: bool  # whether a cell that is not quoted may hold a quotation mark: 5" disk

    def split(self, lines: Iterable[str]) -> Record | None:
        """The record with which these lines start, if it is well formed."""
        cells: list[str] = []
        pieces: list[str] = []  # of a cell that goes on over a line's end
        reopening, size = "", 0
        for count, line in enumerate(islice(lines, MAX_SPAN), 1):
            if count == 1 and self.is_plain(line):  # the common case, and a quick one
                text = line.rstrip("\r\n")
                plain = text.split(self.separator) if self.separator else [text]
                return Record(tuple(plain), line[len(text) :], 1)
            line, start, place = reopening + line, len(reopening), 0
            while cell := self._closed.match(line, place):
                cells.append("".join(pieces) + line[start : cell.start("end")])
                if cell["end"] != self.separator:
                    return Record(tuple(cells), cell["end"], count)
                pieces, start, place = [], cell.end(), cell.end()
            size += len(line)
            if not (cell := self._open.fullmatch(line, place)) or size > MAX_LINE:
                break
            pieces.append(line[start:])
            reopening = self.quote if cell["inside"] is not None else ""
        return None

    def is_plain(self, line: str) -> bool:
        return not (self.quote and self.quote in line) and not (self.escape and self.escape in line)

    def is_quoted(self, cell: str) -> bool:
        return bool(self.quote) and cell.lstrip(" ").startswith(self.quote)

    def text(self, cell: str) -> str:
        """What a cell says."""
        if self.is_quoted(cell):
            cell = cell.strip(" ")[1:-1]
            if not self.escape:
                return cell.replace(self.quote * 2, self.quote)
        if self.escape and self.escape in cell:
            return re.sub(f"(?s){re.escape(self.escape)}(.)", r"\1", cell)
        return cell

    def cell(self, text: str, like: str) -> str:
        """A text as a cell, quoted and padded like another."""
        if self.is_quoted(like):
            before, after = like[: like.index(self.quote)], like[like.rindex(self.quote) + 1 :]
            return before + self._quoted(text) + after
        if self.escape:
            return self._escaped(text, self.separator + "\r\n")
        if not self.separator or self.separator not in text:
            return text
        if not self.quote:
            raise DataError(f"a substitute holds the separator {self.separator!r}; quote the table")
        return self._quoted(text)

    def _quoted(self, text: str) -> str:
        return self.quote + self._escaped(text) + self.quote

    def _escaped(self, text: str, others: str = "") -> str:
        marks = self.quote + self.escape + others
        return text.translate({ord(mark): (self.escape or self.quote) + mark for mark in marks})

    @cached_property
    def _parts(self) -> tuple[str, str, str]:
        """Patterns for a quoted cell short of its closing mark, for that mark, and for a bare cell."""
        s, q, e = map(re.escape, (self.separator, self.quote, self.escape))
        pad = "" if self.separator == " " else " *"
        if e:
            inside = rf"[^{q}{e}]++|{e}[{q}{e}]"
            bare = rf"[^{s}{q}{e}\r\n]++|{e}(?!\r\n)[{s}{q}{e}\r\n]"
        else:
            inside, bare = rf"[^{q}]++|{q}{q}", rf"[^{s}{'' if self.lenient else q}\r\n]++"
        if not q:
            return "(?!)(?P<inside>)", "", f"(?:{bare})*+"
        return f"{pad}{q}(?P<inside>(?:{inside})*+)", q + pad, f"(?!{pad}{q})(?:{bare})*+"

    @cached_property
    def _closed(self) -> re.Pattern[str]:
        opened, closing, bare = self._parts
        end = re.escape(self.separator) or "(?!)"
        return re.compile(rf"(?:{opened}{closing}|{bare})(?P<end>{end}|\r\n?|\n)")

    @cached_property
    def _open(self) -> re.Pattern[str]:
        opened, _, bare = self._parts
        return re.compile(f"{opened}|{bare}")
