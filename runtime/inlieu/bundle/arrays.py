"""Numeric tables, writer and reader: raw little-endian arrays, mapped in place."""

from collections.abc import Sequence
from typing import NamedTuple, SupportsFloat

import msgpack
import numpy as np

from inlieu.bundle.container import Bundle, Sections

MAX_WORDS = 1 << 16  # that the numeric tables cover, so that a word's number takes two bytes


def pack_array(name: str, array: np.ndarray, scale: SupportsFloat = 1.0) -> Sections:
    """An array, and beside it its type, its shape, and what one unit of it stands for."""
    array = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
    return {
        name: array.tobytes(),
        f"{name}.shape": msgpack.packb([array.dtype.str, array.shape, float(scale)]),
    }


def pack_quantised(name: str, array: np.ndarray) -> Sections:
    """In one byte a number. The rare outlier is clipped, so that the rest keep their precision."""
    scale = float(np.quantile(np.abs(array.ravel()[::7]), 0.9999)) / 127 if array.size else 0.0
    return pack_array(
        name, np.clip(np.round(array / (scale or 1)), -127, 127).astype(np.int8), scale
    )


class Array(NamedTuple):
    values: np.ndarray
    scale: np.float32

    @classmethod
    def read(cls, bundle: Bundle, name: str) -> "Array":
        dtype, shape, scale = msgpack.unpackb(bundle.checked(f"{name}.shape"))
        return cls(np.frombuffer(bundle[name], dtype).reshape(shape), np.float32(scale))

    def rows(self, numbers: np.ndarray | Sequence[int] | int) -> np.ndarray:
        return self.values.take(numbers, 0).astype(np.float32) * self.scale

    def products(self, numbers: np.ndarray, vector: np.ndarray) -> np.ndarray:
        """Of those rows with a vector."""
        return self.values.take(numbers, 0).dot(vector * self.scale)


SCORE_STEP, SCORE_FLOOR = 0.05, -10.0


class Candidates(NamedTuple):
    """An entry's stored substitutes. Those that may be offered come first; the rest serve `rank`."""

    words: np.ndarray
    scores: np.ndarray  # the log of how many of six people would name each
    senses: np.ndarray  # the place, among the entry's senses, of the one that supports each
    sources: np.ndarray  # of those that may be offered, and of no others

    def pack(self) -> tuple[bytes, ...]:
        steps = np.clip(np.round((self.scores - SCORE_FLOOR) / SCORE_STEP), 0, 255)
        width = "<u2" if self.sources.max(initial=0) > 255 else "u1"
        columns = (self.words, "<u2"), (steps, "u1"), (self.senses, "u1"), (self.sources, width)
        return tuple(column.astype(dtype).tobytes() for column, dtype in columns)

    @classmethod
    def unpack(cls, record: tuple[bytes, ...]) -> "Candidates":
        width = "<u2" if len(record[3]) > len(record[2]) else "u1"
        words, steps, senses, sources = map(np.frombuffer, record, ("<u2", "u1", "u1", width))
        return cls(words, steps * np.float32(SCORE_STEP) + np.float32(SCORE_FLOOR), senses, sources)
