"""Wikidata's items and English lexemes, from a dump (an entity a line) or one entity's file."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from inlieu.errors import DataError
from inlieu_builder.records import Lemma, Record, Sense
from inlieu_builder.sources import wiktionary
from inlieu_builder.sources.markup import plain_text
from inlieu_builder.sources.streams import MALFORMED, MAX_LINE, opened, read_lines

_KIND = "a Wikidata entity"
_ENGLISH = "Q1860"
_POS = {"Q1084": "n", "Q24905": "v", "Q34698": "a", "Q380057": "r"}
_FEATURES = {
    "Q146786": "plural",
    "Q51929074": "third-person",
    "Q1392475": "simple past",
    "Q1230649": "past participle",
    "Q12717679": "past participle",
    "Q10345583": "present participle",
    "Q14169499": "comparative",
    "Q1817208": "superlative",
}
# Tens of millions of items stand for a wiki's own pages or for papers, not for what a word means.
_NO_CONCEPT = re.compile(r"Wiki[mp]edia |Wikinews |(?:scholarly|scientific) article")


class Term(msgspec.Struct, gc=False):
    value: str


class Terms(msgspec.Struct, gc=False):
    """msgspec skips the other languages, like the claims, without building them."""

    en: Term | list[Term] | None = None
    mul: Term | list[Term] | None = None  # the default for all languages


ByLanguage = Terms | tuple[()]  # PHP writes an empty object as []


class Form(msgspec.Struct, gc=False, rename="camel"):
    representations: ByLanguage = ()
    grammatical_features: tuple[str, ...] = ()


class LexemeSense(msgspec.Struct, gc=False):
    id: str
    glosses: ByLanguage = ()


class Entity(msgspec.Struct, gc=False, rename="camel"):
    id: str = ""
    type: str = ""
    labels: ByLanguage = ()
    aliases: ByLanguage = ()
    descriptions: ByLanguage = ()
    lemmas: ByLanguage = ()
    language: str = ""
    lexical_category: str = ""
    forms: tuple[Form, ...] = ()
    senses: tuple[LexemeSense, ...] = ()
    entities: "dict[str, Entity] | None" = None  # the wrapping of Special:EntityData


_entity = msgspec.json.Decoder(Entity).decode


def read(path: Path) -> Iterator[Record]:
    with opened(path) as file:
        indented = file.readline(16).decode("utf-8-sig", "replace").strip() == "{"
        document = b"{\n" + file.read(MAX_LINE) if indented else b""
    if not indented:
        yield from read_lines(path, _KIND, _line)
        return
    try:  # json, unlike msgspec, names the line of an error
        yield from _records(msgspec.convert(json.loads(document), Entity))
    except MALFORMED as error:
        raise DataError(f"{path} is not {_KIND}: {error}") from None


def _line(line: bytes) -> Iterator[Record]:
    line = line.rstrip(b", \r\n")
    if line not in (b"[", b"]"):
        yield from _records(_entity(line))


def _records(entity: Entity) -> Iterator[Record]:
    if entity.entities is not None:
        for inner in entity.entities.values():
            yield from _records(inner)
    elif not (entity.id and entity.type):
        raise ValueError("it has no id and type")
    elif entity.type == "item":
        yield from _item(entity)
    elif entity.language == _ENGLISH and entity.lexical_category in _POS:
        yield from _lexeme(entity, _POS[entity.lexical_category])


def _item(item: Entity) -> Iterator[Sense]:
    labels, gloss = _english(item.labels), "".join(_english(item.descriptions))
    if labels and not _NO_CONCEPT.match(gloss):
        words = dict.fromkeys(labels + _english(item.aliases))
        yield Sense(f"wikidata:{item.id}", "n", tuple(map(Lemma, words)), plain_text(gloss))


def _lexeme(lexeme: Entity, pos: str) -> Iterator[Record]:
    for word in _english(lexeme.lemmas):
        for sense in lexeme.senses:
            for gloss in _english(sense.glosses):
                yield Sense(f"wikidata:{sense.id}", pos, (Lemma(word),), plain_text(gloss))
        for form in lexeme.forms:
            features = [_FEATURES.get(feature, "") for feature in form.grammatical_features]
            for spelling in _english(form.representations):
                yield from wiktionary.inflections(word, pos, spelling, ", ".join(features), 0)


def _english(terms: ByLanguage) -> list[str]:
    found = (terms.en or terms.mul or []) if isinstance(terms, Terms) else []
    return [term.value for term in (found if isinstance(found, list) else [found]) if term.value]
