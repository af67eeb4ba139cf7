"""Opening the two ends of a stream."""

import gzip
import io
import json
import os
import re
import sys
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from typing import Any, NamedTuple, TextIO

from inlieu.errors import DataError
from inlieu.files import replacing

MAX_LINE = 1 << 25  # characters
_UNDECODED = re.compile("[\udc80-\udcff]")
# How files start that hold no lines of text, so that the refusal can name the true cause
_NOT_LINES = {
    r"\x1f\udc8b": "is compressed with gzip; unpack it, or give it as a file whose name ends in .gz",
    r"BZh\d1AY|\udcfd7zXZ|\(\udcb5/\udcfd": "is compressed, and not with gzip; unpack it",
    r"PK\x03\x04": "is a workbook or a zip archive; save it as CSV, or unpack it",
    r"\udcd0\udccf\x11": "is an Office document; save it as CSV",
    r"PAR1[\0\x15]": "is Parquet; export it as JSON Lines or CSV",
    r"ARROW1\0|\udcff{4}": "is Arrow; export it as JSON Lines or CSV",
    r"\udcff\udcfe|\udcfe\udcff|.{0,3}\0.?\0": "is not UTF-8 text; save it as UTF-8",
    r'\s*\[\s*(?:$|\{\s*["\r\n])': "is a JSON array; write one object a line, as `jq -c .[]` does",
}


class Row(NamedTuple):
    line: int
    content: Any


class Lines(Iterator[str]):
    """The lines of a file, each with its end. A reader may look at those to come."""

    def __init__(self, file: TextIO, path: str) -> None:
        self.path, self.name = path, "standard input" if path == "-" else path
        # Through a pipe another program may ask and wait, line by line.
        self.awaited = path == "-" or not os.path.isfile(path)
        self.number = 1  # of the next line
        self.bom = ""
        self._unread, self._waiting = self._read(file), deque[str]()

    def __next__(self) -> str:
        line = self._waiting.popleft() if self._waiting else next(self._unread)
        self.number += 1
        return line

    def ahead(self, start: int = 0) -> Iterator[str]:
        """The lines to come, which stay to come. None is read before it is asked for."""
        for place in count(start):
            while place >= len(self._waiting):
                if not (line := next(self._unread, "")):
                    return
                self._waiting.append(line)
            yield self._waiting[place]

    def skip(self, lines: int) -> None:
        for _ in range(lines):
            next(self)

    def rows(self) -> Iterator[Row]:
        return map(Row, count(self.number), self)

    def _read(self, file: TextIO) -> Iterator[str]:
        end = "\n"
        try:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE), ""), 1):
                if number == 1 and not (line := self._opening(line)):
                    return
                if len(line) >= MAX_LINE - 1:
                    raise DataError(
                        f"{self.name}, line {number}: over {MAX_LINE:,} characters; split it"
                    )
                text = line.rstrip("\r\n")
                end = line[len(text) :] or end  # the last line ends as the one before it does
                yield text + end
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise DataError(
                f"{self.name} cannot be unpacked ({error}); copy it anew, or drop .gz from its name"
            ) from None

    def _opening(self, line: str) -> str:
        if line.startswith("\ufeff"):
            self.bom, line = line[0], line[1:]
        for start, what in _NOT_LINES.items():
            if re.match(start, line):
                raise DataError(f"{self.name} {what}")
        return line


def is_gzip(path: str) -> bool:
    return path.lower().endswith(".gz")


@contextmanager
def reading(path: str) -> Iterator[Lines]:
    """The lines of a UTF-8 file, or of standard input for "-"."""
    source: Any = sys.stdin.fileno() if path == "-" else path
    opener: Any = gzip.open if is_gzip(path) else partial(open, closefd=path != "-")
    with opener(source, "rt", encoding="utf-8", errors="surrogateescape", newline="") as file:
        yield Lines(file, path)


def check_decoded(text: str) -> None:
    if _UNDECODED.search(text):
        raise DataError("not UTF-8; save the file as UTF-8")


def json_object(line: str) -> dict[str, Any]:
    check_decoded(line)
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise DataError(f"not JSON ({getattr(error, 'msg', 'too deep or too long')})") from None
    if not isinstance(row, dict):
        raise DataError("not a JSON object; write one object a line")
    return row


@contextmanager
def writing(path: str | None, **inputs: str) -> Iterator[TextIO]:
    """Standard output, or a file that appears only once it is whole. Never one of the inputs."""
    for role, source in inputs.items():
        if _is_same_file(source, path):
            raise DataError(
                f"the output would overwrite the {role} {source}; write to another file"
            )
    if path is None:
        yield sys.stdout
        return
    with ExitStack() as stack:
        file: Any = stack.enter_context(replacing(path))
        if is_gzip(path):  # with no name or time, so that the same rows give the same bytes
            file = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
        text = io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="")
        yield text
        text.detach()


def _is_same_file(source: str, output: str | None) -> bool:
    ends = 0 if source == "-" else source, 1 if output is None else output
    try:
        return os.path.isfile(ends[0]) and os.path.samestat(*map(os.stat, ends))
    except FileNotFoundError:
        return False
