"""The all-words sense disambiguation format of Raganato et al. (2017)."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inlieu.errors import DataError
from inlieu.evaluation.items import data_file, read_elements
from inlieu.files import StrPath, source_folder
from inlieu.text.morphology import POS_OF_CLASS
from inlieu.text.tokens import Span


class Instance(NamedTuple):
    """A word of a text that is made of its document's tokens, a sentence a line."""

    lemma: str
    pos: str
    keys: frozenset[str]  # any of them is right
    text: str
    span: Span


def wsd_files(path: StrPath | None) -> list[Path]:
    """A data file, or all those under a folder but for ALL.data.xml, which repeats the others."""
    first = data_file(path, "wsd", "*.data.xml")
    folder = Path(path) if path else source_folder() / "wsd"
    found = [file for file in sorted(folder.rglob("*.data.xml")) if file.name != "ALL.data.xml"]
    return found or [first]


def read_wsd(path: Path) -> Iterator[Instance]:
    key_file = path.with_name(path.name.removesuffix(".data.xml") + ".gold.key.txt")
    if not key_file.is_file():
        raise DataError(f"{path} needs its answers beside it, in {key_file.name}")
    rows = (line.split() for line in key_file.read_text("utf-8-sig", "replace").splitlines())
    gold = {row[0]: frozenset(row[1:]) for row in rows if row}
    for document in read_elements(path, "text", "an all-words WSD set"):
        pieces, found, length = [], [], 0
        for sentence in document.iter("sentence"):
            for token in sentence.iter("wf", "instance"):
                form = token.text or ""
                if token.get("id") in gold and token.get("pos") in POS_OF_CLASS:
                    found.append((token, (length, length + len(form))))
                pieces.append(f"{form} ")
                length += len(form) + 1
            pieces.append("\n\n")
            length += 2
        text = "".join(pieces)
        for token, span in found:
            lemma = token.get("lemma", "").replace("_", " ").lower()
            yield Instance(lemma, POS_OF_CLASS[token.get("pos")], gold[token.get("id")], text, span)
