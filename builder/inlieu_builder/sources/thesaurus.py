"""Our own thesaurus: a folder of tab-separated files, with a line for each sense of a headword.

docs/thesaurus.md gives the notation.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from inlieu.bundle.schema import Label
from inlieu_builder.records import Lemma, Sense
from inlieu_builder.sources.streams import read_lines

_KEY = re.compile(r"([^%\s]+)%([1-5])(?:(\+\d+)|:\d\d:\d\d:\S*)")
_PART = r"(?:X|A|V|Ving|[a-z]+)"
_COMPLEMENT = rf"(?:-|{_PART}(?: {_PART})*)"
_CHANGE = rf"{_COMPLEMENT} > {_COMPLEMENT}"
_SUBSTITUTE = re.compile(
    rf"([a-z][a-z' -]*?)((?:/(?:f|i|uk|us))*)(?: \({_CHANGE}(?:; {_CHANGE})*\))?"
)


def read(folder: Path) -> Iterator[Sense]:
    for path in sorted(folder.glob("*.tsv")):
        yield from read_lines(path, "a line of the thesaurus", _sense)


def _sense(line: bytes) -> Iterator[Sense]:
    key, share, drop_ins, looser, *text = line.decode().rstrip("\r\n").split("\t")
    gloss, *examples = text or ["-"]
    if not (found := _KEY.fullmatch(key)) or bool(found[3]) == (gloss == "-"):
        raise ValueError(f"{key!r} is no WordNet sense key, nor a key of ours with its gloss")
    if not 0 < int(share) <= 100:
        raise ValueError(f"the share {share} is not from 1 to 100")
    yield Sense(
        f"{'inlieu' if found[3] else 'wordnet'}:{key}",
        "?nvara"[int(found[2])],
        (Lemma(found[1].replace("_", " "), share=int(share)),),
        gloss if found[3] else "",
        tuple(examples),
        _substitutes(drop_ins),
        looser=_substitutes(looser),
    )


def _substitutes(cell: str) -> tuple[Lemma, ...]:
    found = []
    for item in () if cell == "-" else cell.split(", "):
        if not (parts := _SUBSTITUTE.fullmatch(item)):
            raise ValueError(f"{item!r} is not in the notation")
        found.append(Lemma(parts[1], Label.INFORMAL * ("/i" in parts[2])))
    return tuple(found)
