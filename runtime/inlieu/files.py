"""Writing files so that a crash loses nothing, and the per-user folders."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

StrPath = str | os.PathLike[str]


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """Write under a temporary name and rename, so that `path` is always the old or the new file."""
    path = Path(path)
    descriptor = _descriptor(path)
    if descriptor is not None or path.is_char_device() or path.is_fifo():  # no file to replace
        with open(path if descriptor is None else os.dup(descriptor), "wb") as device:
            yield device
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        with partial.open("xb") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _descriptor(path: Path) -> int | None:
    """The open file that a name such as /dev/stdout stands for. Opening it anew would empty it."""
    if not path.exists():
        return None
    while path.parent.resolve() != Path("/dev/fd").resolve():
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    return int(path.name)


def user_folder() -> Path:
    """Where this user's bundle, sources and build cache live."""
    if home := os.environ.get("INLIEU_HOME"):
        return Path(home)
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA", "~/AppData/Local")
    elif sys.platform == "darwin":
        base = "~/Library/Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(os.path.expanduser(base), "inlieu")  # Path.home() raises where there is none


def source_folder(given: StrPath | None = None) -> Path:
    """The folder of dumps and evaluation sets, with a subfolder for each."""
    return Path(given or os.environ.get("INLIEU_SOURCES") or user_folder() / "sources")
