"""The files of our own learned weights, which ship with the builder."""

import lzma
from typing import Any

import msgpack

from inlieu.files import replacing
from inlieu_builder.packaged import DATA


def load_weights(name: str) -> Any:
    packed = lzma.decompress((DATA / f"{name}.msgpack.xz").read_bytes())
    return msgpack.unpackb(packed, strict_map_key=False)


def save_weights(name: str, weights: object) -> None:
    with replacing(DATA / f"{name}.msgpack.xz") as file:
        file.write(lzma.compress(msgpack.packb(weights)))
