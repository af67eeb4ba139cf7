"""`inlieu augment`: each row again with its text reworded, and all else in it kept."""

import csv
import io
from collections.abc import Iterator
from itertools import chain, count
from pathlib import PurePath
from typing import Any, NamedTuple

from inlieu import shapes
from inlieu.errors import DataError
from inlieu.lexicon import Lexicon
from inlieu.results import Variant
from inlieu.streams.lines import check_decoded, json_object
from inlieu.streams.parallel import Job, Row
from inlieu.streams.tables import column_key, read_table

FORMATS = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
}


class Rewording(NamedTuple):
    lexicon: Lexicon
    how: dict[str, Any]
    keep_original: bool

    def __call__(self, text: str) -> list[Variant]:
        """A text that cannot be reworded comes back once as it is, so that no row is lost."""
        found = self.lexicon.augment(text, **self.how)
        return [Variant(text, ()), *found] if self.keep_original or not found else found


class Lines(Job):
    def __init__(self, reword: Rewording) -> None:
        self._reword = reword

    def answer(self, content: str) -> str:
        check_decoded(content)
        text = content.rstrip("\r\n")
        return (
            "".join(f"{variant.text}\n" for variant in self._reword(text)) if text.strip() else ""
        )


class JsonLines(Job):
    def __init__(self, reword: Rewording, field: str, edits: bool) -> None:
        self._reword, self._field, self._edits = reword, field, edits

    def answer(self, content: str) -> str:
        if content.isspace():
            return ""
        row = json_object(content)
        alike = (name for name in row if column_key(name) == column_key(self._field))
        field = self._field if self._field in row else next(alike, self._field)
        if not isinstance(row.get(field), str):
            raise DataError(f'no string in "{field}"; name the field with --column')
        if self._edits and "edits" in row:
            raise DataError('it has "edits" of its own, which --edits would overwrite')
        lines = []
        for text, edits in self._reword(row[field]):
            more = {"edits": [edit._asdict() for edit in edits]} if self._edits else {}
            lines.append(shapes.dumps(row | {field: text} | more) + "\n")
        return "".join(lines)


class Cells(Job):
    def __init__(self, reword: Rewording, column: int, delimiter: str, quoted: bool) -> None:
        self._reword, self._column = reword, column
        self._delimiter, self._quoted = delimiter, quoted

    def answer(self, content: list[str] | DataError) -> str:
        if isinstance(content, DataError):
            raise content
        check_decoded("".join(content))
        before, (text, *after) = content[: self._column], content[self._column :]
        # A substitute starts with a letter, so it makes no formula; and a formula is not prose.
        texts = [text] if text.startswith("=") else [variant.text for variant in self._reword(text)]
        return "".join(self.line([*before, reworded, *after]) for reworded in texts)

    def line(self, cells: list[str]) -> str:
        if not self._quoted:
            return self._delimiter.join(cells) + "\n"
        # Written with CRLF, so that a CR in a cell is quoted too
        csv.writer(line := io.StringIO(), delimiter=self._delimiter).writerow(cells)
        return line.getvalue()[:-2] + "\n"


def plan(
    name: str,
    lines: Iterator[str],
    format: str | None,
    column: str | None,
    edits: bool,
    reword: Rewording,
) -> tuple[str, Job, Iterator[Row]]:
    """What to write first, what to do with each row, and the rows."""
    format = format or FORMATS.get(PurePath(name).suffix.lower())
    if not format:
        first = next(lines, "")
        lines = chain([first], lines)
        format = "jsonl" if first.lstrip().startswith('{"') else "csv" if column else "lines"
    if edits and format != "jsonl":
        raise DataError("--edits needs JSON Lines, which have a place for them")
    column = column or "text"
    if format in ("jsonl", "lines"):
        job = JsonLines(reword, column, edits) if format == "jsonl" else Lines(reword)
        return "", job, (Row(number, line) for number, line in zip(count(1), lines) if line)
    table = read_table(lines, [column_key(column)])
    if table is None:
        raise DataError(
            f"{name} has no column headed {column!r}; name the one to reword with --column"
        )
    cells = Cells(reword, table.column([column_key(column)]) or 0, table.delimiter, table.quoted)
    return cells.line(table.header), cells, table.rows
