"""Telling a file's format when no option gives it, and noticing when that was a mistake."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from inlieu.errors import DataError
from inlieu.streams.lines import Lines, Row

FORMATS = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
}
HEAD = 10  # lines in which a table shows itself, even below a title
RUN = 3  # lines in a row; one or two with a slip of the comma are still prose

_OBJECT = re.compile(r'\s*\{\s*["}\r\n]')
_VALUE = re.compile(r"""\{\s*["'][^"']+["']\s*:|\[[\d, ]*"[^"]*"\s*[],]""")  # of JSON or Python
# What makes later lines no prose, which a line taken alone cannot show
_BLOCK = re.compile(
    r"^(?:```|~~~)[\w+-]*$|<(?:script|style|pre|code)\b[^<]*$|<[a-z]+(?: [^<>]*=[^<>]*)?$"
)
# What prose has now and then, and a table in every line. Prose puts a space after its commas.
# The first two, an entity and a number, are matched only to be passed over; then come
# separators, a bare label or key at either end, and CoNLL.
_SELDOM = re.compile(
    r"""
      [&\#]\w+; | \d,\d
    | (?P<comma> ,(?=\w|"\S|-\d)) | (?P<semicolon> ;(?=\w|"\S|-\d)) | (?P<bar> \|)
    | (?P<label> ^[a-z_]+:\ | (?:,\ |@)[a-z_]+$)
    | ^(?P<tag> \S+(?:\ \S+){0,3}\ (?:O|[BI]-\w\S*) | \S*[a-z]\ [A-Z]{2,5}\$?)\s*$
    """,
    re.VERBOSE,
)
_HEADER = re.compile(
    r'[,;|]?"?[A-Za-z]\w*"?(?:[,;|]"?[A-Za-z]\w*"?)+|(?:\w+[,;|] )*(?i:text)(?:[,;|] \w+)*'
)


def format_of(lines: Lines, has_columns: bool) -> str | None:
    """By the file's name or first line, or by the options. None if it may be prose."""
    if format := FORMATS.get(PurePath(lines.name.lower().removesuffix(".gz")).suffix):
        return format
    if _OBJECT.match(next(lines.ahead(), "")):
        return "jsonl"
    return "csv" if has_columns else None


def prose(lines: Lines) -> Iterator[Row]:
    """Lines that are taken for prose, until they turn out to hold fields."""
    runs, seen = Counter[str](), 0
    for row in lines.rows():
        text = row.content.strip()
        if "\t" in text or _VALUE.match(text):
            raise _not_prose(lines, row)
        if _BLOCK.search(text):
            raise DataError(
                f"{lines.name}, line {row.line}: code or markup goes on past this line; put each "
                "document in a field of JSON Lines, or give --format lines to reword line by line"
            )
        if text and seen < HEAD:
            marks = {found.lastgroup for found in _SELDOM.finditer(text) if found.lastgroup}
            runs, seen = Counter({mark: runs[mark] + 1 for mark in marks}), seen + 1
            if RUN in runs.values() or (seen == 1 and _HEADER.fullmatch(text)):
                raise _not_prose(lines, row)
        yield row
    if seen < HEAD and 2 in runs.values():  # too short a file for a whole run
        raise _not_prose(lines, row)


def _not_prose(lines: Lines, row: Row) -> DataError:
    return DataError(
        f"{lines.name}, line {row.line}: this looks like fields, not prose; give --format csv, tsv "
        "or jsonl and the --column to reword, or --format lines to reword whole lines"
    )
