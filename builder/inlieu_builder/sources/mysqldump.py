r"""Rows out of what mysqldump or mariadb-dump wrote, with no server to load it into.

    CREATE TABLE `t` (
      `id` int(11) NOT NULL,
      `word` blob
    ) ENGINE=InnoDB;
    INSERT INTO `t` VALUES (1,'it\'s'),(2,NULL),
    (3,0x6869);

Line breaks in values are escaped, so a row never spans lines.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from inlieu.errors import DataError
from inlieu_builder.sources.streams import opened, read_lines

Columns = Mapping[str, Callable[[bytes], Any]]  # each name with `integer` or `blob`
Row = tuple[Any, ...]

_NAME = rb"""[`"]?([^`"\s,()]+)[`"]?"""
_CREATE = re.compile(rb"CREATE TABLE (?:IF NOT EXISTS )?%b \(" % _NAME)
_COLUMN = re.compile(rb"\s+(?!KEY |CONSTRAINT )%b [a-z]" % _NAME)  # a type is in lower case
_INSERT = re.compile(rb"(?:INSERT|REPLACE)[A-Z ]* INTO %b (?:\((.*?)\) )?VALUES\s*" % _NAME)
_BANNER = re.compile(rb"-- (?:MySQL|MariaDB) dump ")
_VALUE = rb"(?:_binary |b)?'[^'\\]*(?:(?:\\.|'')[^'\\]*)*'|[\w.+-]+"
_ESCAPE = re.compile(rb"\\.|''")
_CONTROLS = {b"0": b"\0", b"b": b"\b", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"Z": b"\x1a"}


def integer(literal: bytes) -> int:
    return int(literal.strip(b"'"))


def blob(literal: bytes) -> bytes:
    if literal.startswith(b"0x"):
        return bytes.fromhex(literal[2:].decode())
    quoted = literal.removeprefix(b"_binary ")
    if not quoted.startswith(b"'"):
        raise ValueError("not a string")
    return _ESCAPE.sub(lambda found: _CONTROLS.get(found[0][1:], found[0][1:]), quoted[1:-1])


def rows(
    path: Path, tables: Mapping[str, Columns], aliases: Mapping[str, str] | None = None
) -> Iterator[tuple[str, Row]]:
    """The wanted columns of each wanted table's rows, in the dump's order. NULL is None.

    `aliases` maps other names that a table may have to its name in `tables`.
    """
    dump = _Dump(path, tables, aliases or {})
    yield from read_lines(path, "an SQL dump", dump.line)
    if dump.within or dump.awaits_footer:
        with opened(path) as file:
            last = sum(1 for _ in file)
        raise DataError(f"{path}, line {last}: the dump is cut off; download it again")
    for table, columns in tables.items():
        if table not in dump.layouts:
            raise DataError(f"{path} has no table {table} ({', '.join(columns)})")


class _Layout:
    """Where a table's wanted columns stand, as one pattern for a whole row."""

    def __init__(self, table: str, names: list[str], wanted: Columns) -> None:
        self.table, self.names = table, names
        captured = [name for name in names if name in wanted]
        self.fields = [(name, captured.index(name) + 1, parse) for name, parse in wanted.items()]
        values = ((b"(?:NULL|(%b))" if name in wanted else b"(?:%b)") % _VALUE for name in names)
        self.match = re.compile(rb"\(%b\)(?:,\s*|;\s*$)" % b",".join(values)).match

    def rows(self, line: bytes, at: int) -> Iterator[tuple[str, Row]]:
        while at < len(line):
            if not (found := self.match(line, at)):
                expected = f"a row of {self.table}'s {len(self.names)} columns"
                raise ValueError(f"expected {expected}, not {line[at : at + 40]!r}")
            row = []
            for name, group, parse in self.fields:
                literal = found[group]
                try:
                    row.append(literal and parse(literal))
                except ValueError:
                    raise ValueError(f"{self.table}.{name} holds {literal[:40]!r}") from None
            yield self.table, tuple(row)
            at = found.end()


class _Dump:
    """What the lines so far have said. Those of unwanted tables are skipped unparsed."""

    def __init__(
        self, path: Path, tables: Mapping[str, Columns], aliases: Mapping[str, str]
    ) -> None:
        self.path, self.tables, self.aliases = path, tables, aliases
        self.layouts: dict[str, _Layout] = {}
        self.within = ""  # the statement that is open, if any
        self.table = ""  # which that statement is about
        self.names: list[bytes] = []  # the columns so far of an open CREATE
        self.awaits_footer = False  # how a dump that is cut between statements shows

    def line(self, line: bytes) -> Iterable[tuple[str, Row]]:
        start = 0 if self.within else self._begin(line)
        within = self.within
        if line.rstrip().endswith(b";"):
            self.within = ""
        if self.table not in self.tables:
            return ()
        if within == "INSERT":
            return self.layouts[self.table].rows(line, start)
        if within == "CREATE":
            if column := _COLUMN.match(line):
                self.names.append(column[1])
            if not self.within:
                self._declare(self.names)
        return ()

    def _begin(self, line: bytes) -> int:
        """Opens the statement, if any, that the line starts. Returns where its rows start."""
        if found := _INSERT.match(line):
            self._open("INSERT", found[1])
            if self.table in self.tables and (found[2] or self.table not in self.layouts):
                self._declare(re.findall(_NAME, found[2] or b""))
            return found.end()
        if found := _CREATE.match(line):
            self._open("CREATE", found[1])
        elif line.startswith(b"("):
            raise ValueError("a row outside any INSERT")
        elif _BANNER.match(line):
            self.awaits_footer = True
        elif line.startswith(b"-- Dump completed"):
            self.awaits_footer = False
        return 0

    def _open(self, statement: str, table: bytes) -> None:
        name = table.decode()
        self.within, self.table, self.names = statement, self.aliases.get(name, name), []

    def _declare(self, columns: list[bytes]) -> None:
        names, wanted = [column.decode() for column in columns], self.tables[self.table]
        for name in wanted:
            if name not in names:
                raise DataError(f"{self.path}: table {self.table} has no column {name}")
        if self.table not in self.layouts or self.layouts[self.table].names != names:
            self.layouts[self.table] = _Layout(self.table, names, wanted)
