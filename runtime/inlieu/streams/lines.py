"""Opening the two ends of a stream."""

import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TextIO

from inlieu.errors import DataError
from inlieu.files import replacing

MAX_LINE = 1 << 25  # characters
_UNDECODED = re.compile("[\udc80-\udcff]")


@contextmanager
def reading(path: str) -> Iterator[Iterator[str]]:
    """The lines of a UTF-8 file, or of standard input for "-", with their ends."""
    source = sys.stdin.fileno() if path == "-" else path
    with open(
        source, encoding="utf-8-sig", errors="surrogateescape", newline="", closefd=path != "-"
    ) as file:
        yield _bounded(file, path)


def _bounded(file: TextIO, path: str) -> Iterator[str]:
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE), ""), 1):
        if len(line) == MAX_LINE:
            raise DataError(f"{path}, line {number}: over {MAX_LINE:,} characters; split it")
        if number == 1 and line.strip() == "[":
            raise DataError(f"{path} is a JSON array; write one object a line, as `jq -c .[]` does")
        if number == 1 and "\0" in line[:4]:
            raise DataError(f"{path} is not UTF-8 text; save it as UTF-8")
        yield line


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
def writing(path: str | None, source: str) -> Iterator[TextIO]:
    """Standard output, or a file that appears only once it is whole. Never the input itself."""
    if _is_same_file(source, path):
        raise DataError(f"the output would overwrite the input {source}; write to another file")
    if path in (None, "-"):
        yield sys.stdout
        return
    with replacing(str(path)) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="")
        yield text
        text.detach()


def _is_same_file(source: str, output: str | None) -> bool:
    ends = 0 if source == "-" else source, 1 if output is None or output == "-" else output
    try:
        return os.path.isfile(ends[0]) and os.path.samestat(*map(os.stat, ends))
    except FileNotFoundError:
        return False
