"""The Moby Thesaurus: a root and its related words a line, with no senses or parts of speech."""

from collections.abc import Iterator
from pathlib import Path
from sys import intern

from inlieu_builder.records import WordList
from inlieu_builder.sources.streams import read_lines


def read(path: Path) -> Iterator[WordList]:
    return read_lines(path, "a line of the Moby Thesaurus", _lists)


def _lists(text: bytes) -> Iterator[WordList]:
    for line in filter(bytes.strip, text.splitlines()):  # Gutenberg's lines may end in a bare CR
        # 2.5 million words, of which 100,000 differ
        root, *words = (intern(word.strip()) for word in line.decode().split(","))
        if not (root and any(words)):
            raise ValueError(f"expected root,word,word, not {root[:40]!r}")
        yield WordList(root, "", "related", tuple(filter(None, words)))
