"""`inlieu augment`: each row again with its texts reworded, and every other byte of it kept."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from inlieu.errors import DataError
from inlieu.lexicon import Lexicon
from inlieu.results import Variant, edited
from inlieu.streams import formats, objects
from inlieu.streams.headers import headed_table, headless_table
from inlieu.streams.lines import Lines, Row, check_decoded, json_object
from inlieu.streams.offsets import stale_field
from inlieu.streams.parallel import Fatal, Job
from inlieu.streams.tables import Cells, Layout, Table, column_key


class Rewording(NamedTuple):
    """What is done to the texts of a row, whatever its format."""

    lexicon: Lexicon
    how: dict[str, Any]
    keep_original: bool = False
    edits: bool = False
    ignore_offsets: bool = False

    def __call__(self, texts: Sequence[str]) -> list[list[Variant]]:
        """The rows to write. One that cannot be reworded comes back once, so that none is lost."""
        original = [Variant(text, ()) for text in texts]
        found = [self.lexicon.augment(text, **self.how) for text in texts]
        # A text with fewer variants than its neighbour repeats them.
        rows = [
            [own[place % len(own)] if own else same for own, same in zip(found, original)]
            for place in range(max(map(len, found), default=0))
        ]
        return [original, *rows] if self.keep_original or not rows else rows

    def check_offsets(self, texts: Sequence[str], others: Mapping[str, str]) -> None:
        if self.ignore_offsets or not any(texts):
            return
        if name := stale_field(others, max(map(len, texts))):
            raise Fatal(
                f"{name!r} holds offsets or tokens, which rewording would leave stale; remove it, "
                "or give --ignore-offsets if they do not count in this text"
            )


class Prose(Job):
    def __init__(self, reword: Rewording) -> None:
        self._reword = reword

    def answer(self, content: str) -> str:
        check_decoded(content)
        text = content.rstrip("\r\n")
        return "".join(variant.text + content[len(text) :] for [variant] in self._reword([text]))

    def refusal(self, content: str, error: str) -> str:
        return "\n"  # so that the lines stay in step with a file of labels


class Objects(Job):
    def __init__(self, reword: Rewording, names: Sequence[str]) -> None:
        self._reword, self._names = reword, names

    def answer(self, content: str) -> str:
        if content.isspace():
            return ""
        row = json_object(content)
        names = {_field(row, name) for name in self._names}
        if self._reword.edits and "edits" in row:
            raise DataError('it has "edits" of its own, which --edits would overwrite; rename them')
        fields = list(objects.fields(content))
        named = [field for field in fields if field.name in names and isinstance(field.value, str)]
        texts = [field.value for field in named]
        others = {f.name: content[f.start : f.end] for f in fields if f.name not in names}
        self._reword.check_offsets(texts, others)
        return "".join(self._line(content, named, variants) for variants in self._reword(texts))

    def refusal(self, content: str, error: str) -> str:
        """An object that could not be reworded is still a row."""
        with suppress(DataError):
            json_object(content)
            return content
        return ""

    def _line(self, line: str, named: list[objects.Field], variants: list[Variant]) -> str:
        pairs = list(zip(named, variants))
        line = edited(line, (f.edit(line, v.text) for f, v in pairs if v.edits))
        if not self._reword.edits:
            return line
        edits = {field.name: [edit._asdict() for edit in variant.edits] for field, variant in pairs}
        alone = next(iter(edits.values()), [])
        return objects.extended(line, {"edits": edits if len(self._names) > 1 else alone})


def _field(row: dict[str, Any], name: str) -> str:
    """The row's own spelling of a field's name."""
    alike = [name] if name in row else [key for key in row if column_key(key) == column_key(name)]
    if len(alike) != 1:
        raise DataError(f'no field "{name}"; name the one to reword with --column')
    if isinstance(row[alike[0]], list | dict):
        raise DataError(f'"{name}" holds a list or an object; name a string with --column')
    return alike[0]


class Columns(Job):
    def __init__(self, reword: Rewording, places: Sequence[int], headings: Sequence[str]) -> None:
        self._reword, self._places, self._headings = reword, places, list(headings)
        self._others = {
            place: heading.strip() or f"column {place + 1}"
            for place, heading in enumerate(headings)
            if place not in places
        }

    def answer(self, content: Cells | DataError) -> str:
        if isinstance(content, DataError):
            raise content
        check_decoded(content.written)
        (cells, end, _), dialect = content
        if content.texts == self._headings:  # as when files were joined
            return content.written
        said = dict(enumerate(content.texts))
        # A substitute starts with a letter or a digit, so it makes no formula; nor is one prose.
        texts = {p: said[p] for p in self._places if not said.get(p, "=").lstrip().startswith("=")}
        others = {name: said.get(place, "") for place, name in self._others.items()}
        self._reword.check_offsets([*texts.values()], others)
        lines = []
        for variants in self._reword([*texts.values()]):
            new = {p: dialect.cell(v.text, cells[p]) for p, v in zip(texts, variants) if v.edits}
            lines.append(dialect.separator.join(new.get(*cell) for cell in enumerate(cells)) + end)
        return "".join(lines)


class Plan(NamedTuple):
    job: Job
    rows: Iterator[Row]
    header: str = ""  # what to write first
    note: str = ""  # what to tell the user


def plan(
    lines: Lines, format: str | None, names: Sequence[str], layout: Layout, reword: Rewording
) -> Plan:
    """How to read a file, and what to do with each of its rows."""
    is_table = layout != Layout()
    format = format or formats.format_of(lines, bool(names) or is_table)
    if reword.edits and format != "jsonl":
        raise DataError("--edits needs JSON Lines, which have a place for them")
    if format in ("csv", "tsv"):
        return _table_plan(lines, names, layout._replace(tsv=format == "tsv"), reword)
    if is_table or (names and format == "lines"):
        raise DataError(
            f"--format {format} has no columns; drop their options, or give --format csv"
        )
    if format == "jsonl":
        if next(lines.ahead(), "").strip() == "{":
            raise DataError(
                f"{lines.name} spreads JSON over many lines; write one object a line, as `jq -c` does"
            )
        return Plan(Objects(reword, names or ["text"]), lines.rows())
    if format:
        return Plan(Prose(reword), lines.rows())
    rows = formats.prose(lines)
    head = [] if lines.awaited else list(islice(rows, formats.HEAD))  # to refuse before writing
    return Plan(Prose(reword), chain(head, rows))


def _table_plan(lines: Lines, names: Sequence[str], layout: Layout, reword: Rewording) -> Plan:
    table: Table | None
    if layout.header_line == 0:
        table = headless_table(lines, layout)
        places = [_position(table, name) for name in names or [""]]
    elif table := headed_table(lines, names or ["text"], layout):
        places = [_column(table, name, layout) for name in names or ["text"]]
    else:
        raise _no_column(lines, names[0] if names else "text")
    header = table.header.written if table.header else ""
    return Plan(Columns(reword, places, table.headings), table.rows(), header, table.skipped)


def _position(table: Table, name: str) -> int:
    positions = [str(place + 1) for place in range(table.width)]
    if name not in positions:
        raise DataError(
            f"{table.lines.name} has {table.width} column{'s' * (table.width > 1)}; with "
            "--no-header, give --column a position from 1, and --separator if there are more"
        )
    return positions.index(name)


def _column(table: Table, name: str, layout: Layout) -> int:
    headings = table.headings
    found = [place for place, heading in enumerate(headings) if heading == name]
    if not (found := found or table.columns([name])):
        raise _no_column(table.lines, name)
    if len(found) > 1:
        raise DataError(f"{len(found)} columns are headed {name!r} or alike; rename one")
    # A row that starts with the label 3 is no header. pandas heads unnamed columns 0, 1, 2.
    numbered = "".join(headings) == "".join(map(str, range(sum(map(bool, headings)))))
    if name in map(str, range(table.width + 1)) and not (numbered or layout.header_line):
        raise DataError(
            f"{table.lines.name}: --column {name} may be a heading or a position; "
            "give --header-line for a heading, or --no-header for a position"
        )
    return found[0]


def _no_column(lines: Lines, name: str) -> DataError:
    return DataError(
        f"{lines.name} has no column headed {name!r}; name the one to reword with --column, "
        "and give --no-header or --separator if it needs them"
    )
