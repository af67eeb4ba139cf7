"""The kinds of table inside sections, each with its writer beside its reader."""

import struct
import zlib
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

import marisa_trie
import msgpack

from inlieu.bundle.container import Bundle, Sections

COUNT = struct.Struct("<I")


class Records:
    """Numbered msgpack records: their count, count + 1 offsets, then the records."""

    def __init__(self, section: memoryview) -> None:
        (self._count,) = COUNT.unpack_from(section)
        start = 4 * (self._count + 2)
        self._offsets = section[4:start].cast("I")
        self._data = section[start:]

    @staticmethod
    def pack(records: Iterable[object]) -> bytes:
        """None takes no room, and none at all at the end."""
        packer = msgpack.Packer()
        packed = [b"" if record is None else packer.pack(record) for record in records]
        while packed and not packed[-1]:
            packed.pop()
        head = array("I", [len(packed), 0, *accumulate(map(len, packed))])
        return head.tobytes() + b"".join(packed)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, number: int) -> Any:
        if number >= self._count:
            return None
        data = self._data[self._offsets[number] : self._offsets[number + 1]]
        return msgpack.unpackb(data, use_list=False) if data else None


class CompressedRecords:
    """Records deflated in blocks: a third of the size, for text that is shown but never scored."""

    BLOCK = 64

    def __init__(self, section: memoryview, kept: int = 1) -> None:
        """`kept` blocks stay inflated."""
        self._blocks = Records(section)
        self._sample = self._blocks[0]
        self._block = lru_cache(kept)(self._inflated)

    @classmethod
    def pack(cls, records: Sequence[object]) -> bytes:
        """The first record is a sample of the rest, which primes the compression of each block."""
        sample = msgpack.packb(records[:: len(records) // 250 + 1])[-(1 << 15) :]

        def deflated(start: int) -> bytes:
            packer = zlib.compressobj(9, zdict=sample)
            return (
                packer.compress(msgpack.packb(records[start : start + cls.BLOCK])) + packer.flush()
            )

        return Records.pack([sample, *map(deflated, range(0, len(records), cls.BLOCK))])

    def _inflated(self, number: int) -> bytes:
        return zlib.decompressobj(zdict=self._sample).decompress(self._blocks[number + 1])

    def __getitem__(self, number: int) -> Any:
        block = self._block(number // self.BLOCK)
        records = msgpack.Unpacker(use_list=False, read_size=len(block), max_buffer_size=len(block))
        records.feed(block)
        records.read_array_header()
        for _ in range(number % self.BLOCK):
            records.skip()
        return records.unpack()


class Index:
    """Strings and their numbers, both ways: a trie, and tables between its key ids and ours."""

    def __init__(self, bundle: Bundle, name: str) -> None:
        self._section = bundle.checked(f"{name}.trie")  # held, since the trie does not hold it
        self._trie = marisa_trie.Trie().map(self._section)
        self._numbers = bundle[f"{name}.numbers"].cast("I")
        self._keys = bundle[f"{name}.keys"].cast("I") if f"{name}.keys" in bundle else ()

    @staticmethod
    def pack(name: str, strings: Sequence[str]) -> Sections:
        trie = marisa_trie.Trie(strings)
        keys = array("I", map(trie.key_id, strings))
        numbers = array("I", sorted(range(len(keys)), key=keys.__getitem__))
        return {
            f"{name}.trie": trie.tobytes(),
            f"{name}.keys": keys.tobytes(),
            f"{name}.numbers": numbers.tobytes(),
        }

    def __len__(self) -> int:
        return len(self._numbers)

    def number(self, string: str) -> int | None:
        try:
            key = self._trie.get(string)
        except UnicodeEncodeError:  # a lone surrogate, which no key holds
            return None
        return None if key is None else self._numbers[key]

    def string(self, number: int) -> str:
        return self._trie.restore_key(self._keys[number])
