"""The outer format, writer and reader: a header, a manifest, then aligned, checksummed sections.

docs/format.md is the specification.
"""

import mmap
import os
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, Self
from zlib import crc32

import msgpack

from inlieu.errors import BundleError, InlieuError
from inlieu.files import StrPath

MAGIC = b"\x89inlieu\n"
FORMAT = 1
HEADER = struct.Struct("<8sIII")  # magic, format version, the manifest's size and its CRC-32
ALIGNMENT = 64
CURE = "build it again with `inlieu build`, or copy it anew"

Sections = dict[str, bytes]


def serialise(manifest: Mapping[str, Any], sections: Sections) -> Iterator[bytes]:
    """The bytes of a bundle. They depend on the arguments alone."""
    table, offset = {}, 0
    for name, data in sorted(sections.items()):
        table[name] = (offset, len(data), crc32(data))
        offset = _aligned(offset + len(data))
    packed = msgpack.packb({**manifest, "sections": table, "size": offset})
    header = HEADER.pack(MAGIC, FORMAT, len(packed), crc32(packed)) + packed
    for data in (header, *(sections[name] for name in table)):
        yield data
        yield bytes(_aligned(len(data)) - len(data))


def _aligned(offset: int) -> int:
    return offset + -offset % ALIGNMENT


class Bundle:
    """The manifest and sections of a bundle. Opening one reads its header alone."""

    def __init__(self, data: bytes | mmap.mmap, path: str = "the bundle") -> None:
        self.path = path
        self._data = memoryview(data)
        if data[: len(MAGIC)] != MAGIC[: len(data)]:
            raise BundleError(f"{path} is not an inlieu bundle; make one with `inlieu build`")
        if len(data) < HEADER.size:
            raise self.damaged("is cut off")
        _, version, size, self.checksum = HEADER.unpack_from(data)
        if version > FORMAT:
            raise BundleError(
                f"{path} has format {version}, and this inlieu reads up to {FORMAT}; upgrade inlieu"
            )
        self._manifest_end = HEADER.size + size
        self._body = _aligned(self._manifest_end)
        if len(data) < self._body:
            raise self.damaged("is cut off")
        packed = self._data[HEADER.size : self._manifest_end]
        if version < 1 or crc32(packed) != self.checksum:
            raise self.damaged("has a damaged header")
        self.manifest: dict[str, Any] = msgpack.unpackb(packed)
        self.size = self._body + self.manifest["size"]
        if len(data) != self.size:
            raise self.damaged("is cut off" if len(data) < self.size else "has bytes past its end")

    @classmethod
    def open(cls, path: StrPath) -> Self:
        """Map a file, read-only, so that threads and processes share its pages."""
        name = os.path.abspath(path)
        try:
            with open(name, "rb") as file:
                if not os.fstat(file.fileno()).st_size:  # which cannot be mapped
                    return cls(b"", name)
                return cls(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), name)
        except OSError as error:
            raise BundleError(
                f"cannot open the bundle {name}: {error.strerror}; make one with `inlieu build`"
            ) from None

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, (self.path, self.checksum)

    def __contains__(self, name: str) -> bool:
        return name in self.manifest["sections"]

    def __getitem__(self, name: str) -> memoryview:
        if name not in self:
            raise self.damaged(f"has no section {name}")
        offset, size, _ = self.manifest["sections"][name]
        return self._data[self._body + offset :][:size]

    def cache_size(self, usual: int) -> int:
        """A bundle that is meant for small machines trades speed for memory."""
        return max(1, round(usual * self.manifest.get("caches", 1)))

    def checked(self, name: str) -> memoryview:
        """A section, after its checksum: for bytes that native code will trust."""
        if crc32(self[name]) != self.manifest["sections"][name][2]:
            raise self.damaged(f"is damaged in section {name}")
        return self[name]

    def verify(self) -> None:
        """Raise unless every byte is as it was written."""
        ends = [self._manifest_end]
        for name, (offset, size, _) in self.manifest["sections"].items():
            self.checked(name)
            ends.append(self._body + offset + size)
        if any(any(self._data[end : _aligned(end)]) for end in ends):
            raise self.damaged("is damaged between its sections")

    @contextmanager
    def suspected(self) -> Iterator[None]:
        """Report an unforeseen error as damage to the bundle, if the bundle is indeed damaged."""
        try:
            yield
        except InlieuError:
            raise
        except Exception:
            self.verify()
            raise

    def damaged(self, how: str) -> BundleError:
        return BundleError(f"{self.path} {how}; {CURE}")


def _reopened(path: str, checksum: int) -> "Bundle | _Gone":
    """The bundle that was pickled, whose checksum covers those of its sections."""
    with suppress(BundleError):
        if (bundle := Bundle.open(path)).checksum == checksum:
            return bundle
    return _Gone(path)


class _Gone:
    """It fails when it is used, since a failure to unpickle would hang a multiprocessing pool."""

    def __init__(self, path: str) -> None:
        self.path = path

    def __reduce__(self) -> tuple[Any, ...]:
        return _Gone, (self.path,)

    def __getattr__(self, name: str) -> Any:
        raise BundleError(f"{self.path} is no longer the bundle that was loaded; load it again")
