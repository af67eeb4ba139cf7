"""Reading zip and tar archives in memory, so that no path in one is ever followed."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from inlieu.errors import DataError

MAX_BYTES = 512 << 20  # unpacked; the largest that we read, NLTK's WordNets, has a third of that
MAX_MEMBERS = 50_000
# zipfile raises RuntimeError for a password and for a compression that it lacks.
_UNREADABLE = OSError, EOFError, RuntimeError, tarfile.TarError, zipfile.BadZipFile
_DAMAGED = zlib.error, lzma.LZMAError


def members(
    path: Path, wanted: Callable[[PurePosixPath], object]
) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The wanted files of an archive, or of a folder, with their content."""
    total = 0
    try:
        for count, (name, size, read) in enumerate(_listed(path)):
            total += size
            if total > MAX_BYTES or count == MAX_MEMBERS:
                limits = f"{MAX_BYTES >> 20} MB or {MAX_MEMBERS:,} files"
                raise DataError(f"{path} unpacks to over {limits}, so it is not what it is named")
            if read and wanted(member := PurePosixPath(name.replace("\\", "/"))):
                yield member, read()
    except _UNREADABLE + _DAMAGED as error:
        reason = str(error).partition("\n")[0]
        raise DataError(f"{path} cannot be read: {reason}; download it again") from None


def _listed(path: Path) -> Iterator[tuple[str, int, Callable[[], bytes] | None]]:
    """Each name, the size that it unpacks to, and what reads it."""
    if path.is_dir():
        for file in filter(Path.is_file, sorted(path.rglob("*"))):
            yield file.relative_to(path).as_posix(), 0, file.read_bytes
    elif path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            for info in archive.infolist():
                yield info.filename, info.file_size, partial(_unzipped, archive, info)
    else:
        with tarfile.open(path) as tar:
            for member in tar:
                content = tar.extractfile(member) if member.isfile() else None
                yield member.name, member.size, content.read if content else None


def _unzipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as file:
        return file.read(info.file_size)
