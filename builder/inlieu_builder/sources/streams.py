"""Reading dumps as they were downloaded, compressed or not, with a progress bar."""

import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

from isal import igzip_lib
from tqdm import tqdm
from xopen import xopen

from inlieu.errors import DataError

MAX_LINE = 64 << 20  # bytes; Wikidata's longest entities have about 5 MB
# What a line that is not in its format makes a parser raise
MALFORMED = (ValueError, LookupError, TypeError)
_UNREADABLE: tuple[Any, ...] = (OSError, EOFError, zlib.error, igzip_lib.IsalError, lzma.LZMAError)

T = TypeVar("T")


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """The unpacked bytes of a file. One that is cut off or damaged raises DataError."""
    try:
        with xopen(path, "rb", threads=0) as file:
            yield file
    except _UNREADABLE as error:
        raise DataError(f"{path} cannot be read: {error}; download it again") from None


def progress(
    items: Iterable[T], what: str, total: int | None = None, unit: str = ""
) -> Iterable[T]:
    """A bar on a terminal, once a step has taken a second."""
    return tqdm(items, what, total, leave=False, unit=unit, unit_scale=True, delay=1, disable=None)


def parse_lines(
    name: object, file: IO[bytes], kind: str, parse: Callable[[bytes], Iterable[T]]
) -> Iterator[T]:
    """What `parse` makes of each line that is not blank. A failure names the file and the line."""
    lines = iter(partial(file.readline, MAX_LINE), b"")
    for number, line in enumerate(progress(lines, Path(str(name)).name, unit=" lines"), 1):
        if len(line) == MAX_LINE:
            raise DataError(
                f"{name}, line {number}: longer than {MAX_LINE >> 20} MB, so not {kind}"
            )
        if number == 1:
            line = line.removeprefix(b"\xef\xbb\xbf")
        try:
            if line and not line.isspace():
                yield from parse(line)
        except MALFORMED as error:
            raise DataError(f"{name}, line {number}: not {kind} ({error})") from None


def read_lines(path: Path, kind: str, parse: Callable[[bytes], Iterable[T]]) -> Iterator[T]:
    with opened(path) as file:
        yield from parse_lines(path, file, kind, parse)
