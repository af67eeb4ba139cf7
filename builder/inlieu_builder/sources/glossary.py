"""A user's own glossary: a CSV or TSV file of term, part of speech, definition, synonyms, example."""

import re
import warnings
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from unicodedata import normalize
from zlib import crc32

from inlieu.bundle.schema import PARTS_OF_SPEECH
from inlieu.errors import DataError
from inlieu.streams.headers import headed_table
from inlieu.streams.lines import check_decoded, reading
from inlieu.streams.tables import Cells, Layout, Table, Unsettled, column_key
from inlieu.text.grammar import FUNCTION_WORDS
from inlieu.text.tokens import normalise
from inlieu_builder import packaged
from inlieu_builder.records import Lemma, Sense
from inlieu_builder.sources import wndb

COLUMNS = {
    "term": ("term", "terms", "word", "headword", "lemma"),
    "pos": ("part of speech", "partofspeech", "pos", "word class"),
    "definition": ("definition", "definitions", "gloss", "meaning", "description"),
    "synonyms": (
        *("synonyms", "synonym", "alternatives", "aliases", "alias", "also known as", "aka"),
        *("abbreviations", "abbreviation", "acronyms", "acronym"),
    ),
    "example": ("example", "examples", "example sentence"),
}
_POS = {"n": "n", "v": "v", "a": "a", "r": "r", "adj": "a", "adv": "r"}
_POS |= {name: pos for pos, name in PARTS_OF_SPEECH.items()}
MAX_TERM = 200  # characters

# What people and programs write in a cell that has nothing to say
_NOTHING = re.compile(r"(?i:\W*|#?n/a|n\.a\.?|none|null|tb[acd]|not applicable)|NA|NaN")
# A comma separates, but not in brackets, in a number, or between the locants of 1,3-diol or N,N-
_SYNONYM = re.compile(
    r"(?:\([^()\n]*\)|\b\d+(?:,\d+)+|\b(?:(?:\d+[a-z]?|[^\W\d])['′]*(?:,(?=\w)|-)){2,}(?<=-)|[^,;|\n])+"
)


def read(path: Path) -> Iterator[Sense]:
    try:
        with reading(str(path)) as lines:
            layout = Layout(escape="", ragged=True)
            if not (table := headed_table(lines, COLUMNS["term"], layout)):
                raise DataError(
                    f"{path} has no header row; start it with: term,pos,definition,synonyms,example"
                )
            yield from _senses(table, _is_word)
    except Unsettled as error:
        raise DataError(f"{error.args[0]}; save it as CSV, with the header first") from None


def _senses(table: Table, is_word: Callable[[str], bool]) -> Iterator[Sense]:
    places = _places(table)
    for line, row in table.rows():
        where = f"{table.lines.name}, line {line}"
        try:
            texts = _texts(row)
            cells = {name: "\n".join(texts.get(p, "") for p in at) for name, at in places.items()}
            if not any(map(str.strip, texts.values())):
                continue
            if sense := _sense(is_word, **cells):
                yield sense
            else:
                warnings.warn(f"{where}: skipped, with no definition or synonym", stacklevel=1)
        except DataError as error:
            cause = f"{error.args[0]}; mend it" if len(error.args) > 1 else error
            raise DataError(f"{where}: {cause}") from None


def _places(table: Table) -> dict[str, list[int]]:
    """The columns of each kind. Synonyms may have several, and those may be numbered."""
    path, headings = table.lines.name, table.headings
    keys = [column_key(heading).rstrip(" 0123456789") for heading in headings]
    places = {name: table.columns(names) for name, names in COLUMNS.items()}
    places["synonyms"] = [place for place, key in enumerate(keys) if key in COLUMNS["synonyms"]]
    used = {place for at in places.values() for place in at}
    unused = [heading.strip() for place, heading in enumerate(headings) if place not in used]
    for name, at in places.items():
        if len(at) > 1 and name != "synonyms":
            raise DataError(f"{path}: {len(at)} columns could be the {name}; rename one")
        if not at and (near := get_close_matches(name, map(column_key, unused), 1, 0.75)):
            raise DataError(
                f"{path} has a column headed {near[0]!r}; if it is the {name}, head it so"
            )
    if not (places["definition"] or places["synonyms"]):
        raise DataError(f"{path} needs a column headed definition or synonyms")
    if table.skipped:
        warnings.warn(table.skipped, stacklevel=1)
    if named := ", ".join(map(repr, filter(None, unused))):
        warnings.warn(f"{path}: not used: {named}; head a column synonyms to use it", stacklevel=1)
    return places


def _texts(row: Cells | DataError) -> dict[int, str]:
    if isinstance(row, DataError):
        raise row
    check_decoded(row.written)
    texts = row.texts
    if not row.dialect.quote:  # a spreadsheet may still have quoted a cell with a comma
        texts = [re.sub(r'^"([^"]*)"$', r"\1", text) for text in texts]
    return dict(enumerate(texts))


def _sense(
    is_word: Callable[[str], bool],
    term: str,
    pos: str,
    definition: str,
    synonyms: str,
    example: str,
) -> Sense | None:
    """None for a row that says that it has nothing for its term."""
    term = _tidy(term)
    if not term or not (definition + synonyms).strip():
        raise DataError("each row needs a term, and a definition or synonyms")
    pos, definition, example = (_said(cell) for cell in (pos, definition, example))
    initials = "".join(word[0] for word in term.split()).upper()  # "NA" for North America
    items = map(_tidy, _SYNONYM.findall(synonyms))
    others = [item for item in items if _said(item) or item == initials]
    kind = normalise(pos).rstrip(".")
    if kind and kind not in _POS:
        raise DataError(f"the part of speech {pos!r} is not noun, verb, adjective or adverb")
    if max(map(len, [term, *others])) > MAX_TERM:
        raise DataError(f"a term or synonym is over {MAX_TERM} characters long")
    if not (definition or others):
        return None
    words = [term, *others]
    if not term[0].islower():  # in a row that starts in lower case, every capital is meant
        words = [_uncapitalised(word, is_word) for word in words]
    digest = crc32(f"{_POS.get(kind)} {definition or others}".encode())
    return Sense(
        f"glossary:{term.lower().replace(' ', '_')}.{digest:08x}",
        _POS.get(kind, ""),
        tuple(Lemma(word, rank=rank) for rank, word in enumerate(dict.fromkeys(words))),
        definition,
        (example,) if example else (),
    )


def _tidy(cell: str) -> str:
    return " ".join(normalize("NFC", cell).split())


def _said(cell: str) -> str:
    return "" if _NOTHING.fullmatch(text := _tidy(cell)) else text


def _uncapitalised(term: str, is_word: Callable[[str], bool]) -> str:
    """Tables start their cells with a capital. That of "Motrin" or "GitHub" belongs to the word."""
    pieces = re.split(r"(\W+)", term)
    capitalised = [piece for piece in pieces if len(piece) > 1 and piece.istitle()]
    if not all(is_word(word.lower()) for word in capitalised):
        return term
    return "".join(piece.lower() if piece in capitalised else piece for piece in pieces)


def _is_word(form: str) -> bool:
    """Whether a dictionary has it in just this case. WordNet takes seconds, so it is asked last."""
    return form in _common_forms() or form in _wordnet_words()


@cache
def _common_forms() -> frozenset[str]:
    return FUNCTION_WORDS | {word for i in packaged.inflections() for word in (i.lemma, i.form)}


@cache
def _wordnet_words() -> frozenset[str]:
    senses = (r for r in wndb.read(packaged.wordnet_archive()) if isinstance(r, Sense))
    return frozenset(
        word for sense in senses for lemma in sense.lemmas for word in lemma.word.split()
    )
