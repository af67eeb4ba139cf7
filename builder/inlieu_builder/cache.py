"""Slow steps, kept under a digest of all that they depend on."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from itertools import accumulate
from pathlib import Path

import msgpack
import numpy as np

import inlieu
from inlieu.files import replacing
from inlieu_builder.packaged import cache_folder

# Bytes of each step's results. Were they counted, a few tiny builds would push out a slow one.
KEPT = 450_000_000
_OWN_FILES = ".py", ".xz", ".tsv", ".txt"


def cache_path(step: str, inputs: object) -> Path:
    """Where a step's result for these inputs is, or is to be put."""
    folder = cache_folder() / step
    path = folder / hashlib.sha256(msgpack.packb(inputs)).hexdigest()[:32]
    with suppress(OSError):  # another build may be tidying too
        if path.exists():
            path.touch()
        newest = sorted(folder.glob("[0-9a-f]*"), key=lambda file: -file.stat().st_mtime)
        for file, total in zip(newest, accumulate(file.stat().st_size for file in newest)):
            if total > KEPT and file != path:
                file.unlink()
    return path


def code_digest() -> str:
    """Of our own code, weights and lists, and of the versions of the packages that give data."""
    roots = Path(inlieu.__file__).parent, Path(__file__).parent
    files = sorted(p for root in roots for p in root.rglob("*") if p.suffix in _OWN_FILES)
    versions = list(map(version, ("lightgbm", "onnxruntime", "pocketsphinx", "wordfreq")))
    contents = [file.read_bytes() for file in files]
    return hashlib.sha256(msgpack.packb([versions, contents])).hexdigest()


def cached_array(step: str, inputs: object, compute: Callable[[], np.ndarray]) -> np.ndarray:
    path = cache_path(step, inputs)
    if path.exists():
        return np.load(path)
    array = compute()
    with replacing(path) as file:
        np.save(file, array)
    return array
