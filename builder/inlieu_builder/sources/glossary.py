"""A user's own glossary: a CSV or TSV file of term, part of speech, definition, synonyms, example."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from unicodedata import normalize
from zlib import crc32

from inlieu.bundle.schema import PARTS_OF_SPEECH
from inlieu.errors import DataError
from inlieu.streams.lines import check_decoded, reading
from inlieu.streams.tables import column_key, read_table
from inlieu.text.tokens import normalise
from inlieu_builder.records import Lemma, Sense

COLUMNS = {
    "term": ("term", "terms", "word", "headword", "lemma"),
    "pos": ("part of speech", "partofspeech", "pos", "word class"),
    "definition": ("definition", "definitions", "gloss", "meaning", "description"),
    "synonyms": ("synonyms", "synonym", "alternatives"),
    "example": ("example", "examples", "example sentence"),
}
_POS = {"n": "n", "v": "v", "a": "a", "r": "r", "adj": "a", "adv": "r"}
_POS |= {name: pos for pos, name in PARTS_OF_SPEECH.items()}
MAX_TERM = 200  # characters


def read(path: Path) -> Iterator[Sense]:
    with reading(str(path)) as lines:
        table = read_table(lines, COLUMNS["term"])
        if table is None:
            raise DataError(
                f"{path} has no header row; start it with: term,pos,definition,synonyms,example"
            )
        places = {name: table.column(headings) for name, headings in COLUMNS.items()}
        if places["definition"] is None and places["synonyms"] is None:
            raise DataError(f"{path} needs a column headed definition or synonyms")
        unused = [column_key(h) for i, h in enumerate(table.header) if i not in places.values()]
        for name, place in places.items():
            if place is None and (near := get_close_matches(name, unused, 1, 0.75)):
                raise DataError(
                    f"{path} has a column headed {near[0]!r}; if it is the {name}, head it so"
                )
        for line, cells in table.rows:
            try:
                if isinstance(cells, DataError):
                    raise cells
                check_decoded("".join(cells))
                if not table.quoted:  # a spreadsheet may still have quoted a cell with a comma
                    cells = [re.sub(r'^"([^"]*)"$', r"\1", cell) for cell in cells]
                yield _sense(**{name: "" if i is None else cells[i] for name, i in places.items()})
            except DataError as error:
                raise DataError(f"{path}, line {line}: {error}") from None


def _sense(term: str, pos: str, definition: str, synonyms: str, example: str) -> Sense:
    term, definition, example = map(_tidy, (term, definition, example))
    others = [word for item in re.split(r"[,;|\n]", synonyms) if (word := _tidy(item))]
    kind = normalise(pos).strip().rstrip(".")
    if kind and kind not in _POS:
        raise DataError(f"the part of speech {pos!r} is not noun, verb, adjective or adverb")
    if not term or not (definition or others):
        raise DataError("each row needs a term, and a definition or synonyms")
    if max(map(len, [term, *others])) > MAX_TERM:
        raise DataError(f"a term or synonym is over {MAX_TERM} characters long")
    words = dict.fromkeys(map(_uncapitalised, [term, *others]))
    digest = crc32(f"{_POS.get(kind)} {definition or others}".encode())
    return Sense(
        f"glossary:{term.lower().replace(' ', '_')}.{digest:08x}",
        _POS.get(kind, ""),
        tuple(Lemma(word, rank=rank) for rank, word in enumerate(words)),
        definition,
        (example,) if example else (),
    )


def _tidy(cell: str) -> str:
    return " ".join(normalize("NFC", cell).split())


def _uncapitalised(term: str) -> str:
    """Tables start their cells with a capital. That of "API" or "GitHub" belongs to the word."""
    return term.lower() if term.istitle() or term[1:].islower() else term
