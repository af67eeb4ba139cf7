"""Streaming the elements of an XML dump."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from inlieu.xml import elements
from inlieu_builder.sources.streams import opened, progress


def read_elements(path: Path, tags: list[str], kind: str) -> Iterator[Any]:
    with opened(path) as file:
        yield from progress(elements(file, path, tags, kind), path.name)
