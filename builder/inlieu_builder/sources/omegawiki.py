"""OmegaWiki's SQL dump. A "defined meaning" is a sense, and a "syntrans" gives it a word."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from inlieu.bundle.schema import Relation
from inlieu_builder.records import Lemma, Record, Sense, WordList
from inlieu_builder.sources import mysqldump
from inlieu_builder.sources.markup import without_markup

ENGLISH = 85

_COLUMNS = {
    "uw_expression": "expression_id spelling language_id",
    "uw_syntrans": "syntrans_sid defined_meaning_id expression_id identical_meaning",
    "uw_defined_meaning": "defined_meaning_id expression_id meaning_text_tcid",
    "uw_translated_content": "translated_content_id language_id text_id",
    "uw_text": "text_id text_text",
    "uw_option_attribute_values": "object_id option_id",
    "uw_option_attribute_options": "option_id attribute_id option_mid",
    "uw_class_attributes": "object_id attribute_mid",
    "uw_translated_content_attribute_values": "object_id attribute_mid value_tcid",
    "uw_text_attribute_values": "object_id attribute_mid text",
    "uw_meaning_relations": "meaning1_mid meaning2_mid relationtype_mid",
}
_TEXTS = {"spelling", "text_text", "text"}  # the other columns are integers
_ALIASES = {"uw_expression_ns": "uw_expression"}

# Attributes and their values are meanings too, which we know by name.
_PART_OF_SPEECH, _EXAMPLE = "part of speech", "example sentence"
_OTHER = "other"  # a part of speech that is known, and not one of our four
_POS = {
    name: pos
    for pos, names in {
        "n": "noun, common noun, proper noun",
        "v": "verb, transitive verb, intransitive verb, reflexive verb, phrasal verb",
        "a": "adjective",
        "r": "adverb",
        _OTHER: "article, conjunction, determiner, interjection, prefix, preposition, pronoun, "
        "personal pronoun, suffix",
    }.items()
    for name in names.split(", ")
}
_NAMES = {_PART_OF_SPEECH, _EXAMPLE, *_POS}
# What the second meaning is to the first, and the first to the second
_RELATIONS = {
    4: (Relation.HYPERNYM, Relation.HYPONYM),
    5: (Relation.HYPONYM, Relation.HYPERNYM),
    6: (Relation.ALSO, Relation.ALSO),
    7574: (Relation.ANTONYM, Relation.ANTONYM),
}

Tables = dict[str, list[mysqldump.Row]]
Test = Callable[..., bool]  # of a row's columns


class Syntrans(NamedTuple):
    id: int
    word: str
    exact: bool


def read(path: Path) -> Iterator[Record]:
    tables = _english(path)
    senses = dict(_senses(tables))
    relations: dict[int, set[tuple[int, int]]] = defaultdict(set)
    for first, second, kind in tables["uw_meaning_relations"]:
        if kind in _RELATIONS and first != second and first in senses and second in senses:
            forth, back = _RELATIONS[kind]
            relations[first].add((forth, second))
            relations[second].add((back, first))
    for meaning, sense in senses.items():
        related = [(kind, senses[other]) for kind, other in sorted(relations[meaning])]
        yield sense._replace(relations=tuple((kind, other.id) for kind, other in related))
        opposites = (other for kind, other in related if kind == Relation.ANTONYM)
        if antonyms := _distinct(lemma.word for other in opposites for lemma in other.lemmas):
            for lemma in sense.lemmas:
                yield WordList(lemma.word, sense.pos, "antonym", antonyms)


def _english(path: Path) -> Tables:
    """Most rows are of other languages. A first pass finds the ids that a second needs to keep."""
    names = {name.encode() for name in _NAMES}
    tables = _live(
        path,
        uw_expression=lambda id, spelling, language: language == ENGLISH or spelling in names,
        uw_translated_content=lambda id, language, text: language == ENGLISH,
    )
    words = {id for id, _, language in tables["uw_expression"] if language == ENGLISH}
    texts = {text for _, _, text in tables["uw_translated_content"]}
    rest: dict[str, Test] = {table: lambda *row: True for table in _COLUMNS if table not in tables}
    rest["uw_syntrans"] = lambda id, meaning, expression, exact: expression in words
    rest["uw_text"] = lambda id, text: id in texts
    return tables | _live(path, **rest)


def _live(path: Path, **keep: Test) -> Tables:
    """Each table's rows that pass its test and were not removed, sorted."""
    wanted, widths = {}, {}
    for table in keep:
        names = _COLUMNS[table].split()
        widths[table] = len(names)
        names += ["remove_transaction_id"] * (table != "uw_text")
        wanted[table] = {n: mysqldump.blob if n in _TEXTS else mysqldump.integer for n in names}
    tables: Tables = {table: [] for table in keep}
    for table, values in mysqldump.rows(path, wanted, _ALIASES):
        row, removal = values[: widths[table]], values[widths[table] :]
        if removal in ((), (None,)) and None not in row and keep[table](*row):
            tables[table].append(row)
    return {table: sorted(rows) for table, rows in tables.items()}


def _senses(tables: Tables) -> Iterator[tuple[int, Sense]]:
    spellings = {id: _text(spelling) for id, spelling, _ in tables["uw_expression"]}
    texts = {id: _text(text) for id, text in tables["uw_text"]}
    contents = {id: texts[text] for id, _, text in tables["uw_translated_content"] if text in texts}
    words = _grouped(
        (meaning, Syntrans(id, spellings[expression], bool(exact)))
        for id, meaning, expression, exact in tables["uw_syntrans"]
        if spellings[expression]
    )
    # Where the defining expression is not English, an exact English synonym names the meaning.
    names = {
        meaning: name
        for meaning, expression, _ in tables["uw_defined_meaning"]
        for name in (
            *(s.word for s in words.get(meaning, ()) if s.exact),
            spellings.get(expression),
        )
        if name in _NAMES
    }
    tags = _parts_of_speech(tables, names)
    plain = _grouped(
        (owner, _text(text))
        for owner, attribute, text in tables["uw_text_attribute_values"]
        if names.get(attribute) == _EXAMPLE
    )
    translated = _grouped(
        (owner, contents.get(content, ""))
        for owner, attribute, content in tables["uw_translated_content_attribute_values"]
        if names.get(attribute) == _EXAMPLE
    )
    for meaning, _, definition in tables["uw_defined_meaning"]:
        members = words.get(meaning, [])
        # Each word is tagged on its own. The exact ones vote, and those tagged otherwise leave.
        votes = Counter(pos for s in members if s.exact for pos in tags.get(s.id, ()))
        pos = max(votes, key=votes.__getitem__, default="")
        members = [s for s in members if not pos or pos in tags.get(s.id, [pos])]
        lemmas = _distinct(s.word for s in members if s.exact)
        if not lemmas or pos == _OTHER:
            continue
        synonyms = _distinct(s.word for s in members if s.word not in lemmas)
        # Plain text does not say its language, so it counts only on an English word.
        examples = [e for s in members for kind in (translated, plain) for e in kind.get(s.id, ())]
        sense = Sense(
            f"omegawiki:{meaning}",
            pos,
            tuple(map(Lemma, lemmas)),
            contents.get(definition, ""),
            _distinct(translated.get(meaning, []) + examples),
            tuple(map(Lemma, synonyms)),
        )
        yield meaning, without_markup(sense)


def _parts_of_speech(tables: Tables, names: dict[int, str]) -> dict[int, list[str]]:
    """By syntrans."""
    attributes = {
        id for id, meaning in tables["uw_class_attributes"] if names.get(meaning) == _PART_OF_SPEECH
    }
    options = {
        id: _POS[names[meaning]]
        for id, attribute, meaning in tables["uw_option_attribute_options"]
        if attribute in attributes and names.get(meaning) in _POS
    }
    values = tables["uw_option_attribute_values"]
    return _grouped((owner, options[option]) for owner, option in values if option in options)


def _grouped(pairs: Iterable[tuple[int, Any]]) -> dict[int, list[Any]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))


def _text(data: bytes) -> str:
    """The columns are binary, so nothing stopped a value being cut within a character."""
    return " ".join(data.decode(errors="replace").split())
