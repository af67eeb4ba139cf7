"""Wiktionary as wiktextract's JSON Lines: a line for each word, part of speech and etymology."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from inlieu.bundle.schema import Label
from inlieu_builder.records import Lemma, Record, WordList
from inlieu_builder.sources import wiktionary
from inlieu_builder.sources.labels import usage_labels
from inlieu_builder.sources.streams import read_lines

_POS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
# Words that share a translation are often synonyms. More languages add memory, and little else.
LANGUAGES = frozenset({"de", "es", "fi", "fr", "it", "nl", "pt", "ru"})


class Header(msgspec.Struct, gc=False):
    """Nine lines in ten are of other languages; msgspec skips their fields without building them."""

    lang_code: str = ""
    pos: str = ""
    title: str = ""  # of a redirect


class Link(msgspec.Struct, gc=False):
    word: str = ""
    form: str = ""
    sense: str = ""
    lang_code: str | None = None
    code: str | None = None
    tags: tuple[str, ...] = ()


class Example(msgspec.Struct, gc=False):
    text: str = ""
    type: str = ""
    ref: str = ""


class Sense(msgspec.Struct, gc=False):
    glosses: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    synonyms: tuple[Link, ...] = ()
    antonyms: tuple[Link, ...] = ()
    translations: tuple[Link, ...] = ()
    form_of: tuple[Link, ...] = ()
    alt_of: tuple[Link, ...] = ()


class Entry(msgspec.Struct, gc=False):
    word: str
    senses: tuple[Sense, ...] = ()
    forms: tuple[Link, ...] = ()
    synonyms: tuple[Link, ...] = ()
    antonyms: tuple[Link, ...] = ()
    translations: tuple[Link, ...] = ()


_header = msgspec.json.Decoder(Header).decode
_entry = msgspec.json.Decoder(Entry).decode


def read(path: Path) -> Iterator[Record]:
    return read_lines(path, "a wiktextract entry", _line)


def _line(line: bytes) -> Iterator[Record] | tuple[()]:
    header = _header(line)
    if not (header.lang_code or header.pos or header.title):
        raise ValueError("it has no lang_code")
    english = header.lang_code == "en" and header.pos in _POS
    return _records(_entry(line), _POS[header.pos]) if english else ()


def _records(entry: Entry, pos: str) -> Iterator[Record]:
    word, definitions = entry.word, []
    for sense in entry.senses:
        gloss = sense.glosses[-1] if sense.glosses else ""  # a subsense's follows its parent's
        labels = usage_labels(sense.tags)
        for base in sense.form_of:
            description = gloss.rpartition(" of ")[0] or " ".join(sense.tags)
            yield from wiktionary.inflections(base.word, pos, word, description, labels)
        if not {"abbreviation", "initialism", "clipping"} & set(sense.tags):
            yield from (wiktionary.spelling(word, pos, other.word) for other in sense.alt_of)
        if gloss and not (sense.form_of or sense.alt_of or "form-of" in sense.tags):
            # Quotations are long, often centuries old, and not Wiktionary's to license.
            examples = [
                e.text for e in sense.examples if e.text and e.type != "quotation" and not e.ref
            ]
            synonyms = [_lemma(link) for link in sense.synonyms if link.word]
            definitions.append(wiktionary.Definition(gloss, labels, examples, synonyms))
    yield from wiktionary.senses(word, pos, definitions, _hinted(entry.synonyms))
    for link in entry.forms:
        labels = usage_labels(link.tags) | Label.RARE * ("alternative" in link.tags)
        if link.form.count(" ") == word.count(" ") and link.form not in ("", "-"):
            yield from wiktionary.inflections(word, pos, link.form, " ".join(link.tags), labels)
    levels: tuple[Entry | Sense, ...] = (entry, *entry.senses)
    if antonyms := [link.word for level in levels for link in level.antonyms if link.word]:
        yield WordList(word, pos, "antonym", tuple(antonyms))
    translations = [
        f"{language}:{link.word}"
        for level in levels
        for link in level.translations
        if link.word and (language := link.lang_code or link.code) in LANGUAGES
    ]
    if translations:
        yield WordList(word, pos, "translation", tuple(translations))


def _lemma(link: Link) -> Lemma:
    return Lemma(link.word.partition(" (")[0], usage_labels(link.tags))


def _hinted(links: tuple[Link, ...]) -> Iterator[tuple[str, Lemma]]:
    hint = ""
    for link in links:
        hint = link.sense or hint  # at times only the first of a group has it
        if link.word:
            yield hint, _lemma(link)
