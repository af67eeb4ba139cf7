"""Wiktionary as wiktextract's JSON Lines: a line for each word, part of speech and etymology."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import msgspec

from inlieu_builder.records import Lemma, Record, WordList
from inlieu_builder.sources import wiktionary
from inlieu_builder.sources.labels import labels_in_notes
from inlieu_builder.sources.markup import without_markup
from inlieu_builder.sources.streams import read_lines

_POS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
# Words that share a translation are often synonyms. More languages add memory, and little else.
LANGUAGES = frozenset({"de", "es", "fi", "fr", "it", "nl", "pt", "ru"})
_SHORTENINGS = frozenset({"abbreviation", "initialism", "clipping"})  # which are no spellings
_POINTERS = ("Used other than figuratively", "Only used in ")  # glosses that define nothing


class Header(msgspec.Struct, gc=False):
    """Nine lines in ten are of other languages; msgspec skips their fields without building them."""

    lang_code: str = ""
    pos: str = ""
    title: str = ""  # of a redirect
    source: str = ""  # "thesaurus" for a heading there that is no word of the dictionary


class Labelled(msgspec.Struct, gc=False):
    """What wiktextract cannot turn into its own tags, it passes on as the editor wrote it."""

    tags: tuple[str, ...] = ()
    raw_tags: tuple[str, ...] = ()
    qualifier: str = ""

    @property
    def labels(self) -> int:
        return labels_in_notes(*self.tags, *self.raw_tags, self.qualifier)


class Link(Labelled, gc=False):
    word: str = ""
    form: str = ""
    sense: str = ""
    lang_code: str | None = None
    code: str | None = None
    source: str = ""  # a page of the thesaurus, or a table of forms


class Example(msgspec.Struct, gc=False):
    text: str = ""
    type: str = ""
    ref: str = ""


class Sense(Labelled, gc=False):
    glosses: tuple[str, ...] = ()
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
    return read_lines(path, "a wiktextract entry", partial(_line, set()))


def _line(served: set[tuple[str, str]], line: bytes) -> Iterator[Record] | tuple[()]:
    header = _header(line)
    if not (header.lang_code or header.pos or header.title):
        raise ValueError("it has no lang_code")
    if header.lang_code != "en" or header.pos not in _POS or header.source == "thesaurus":
        return ()
    entry = _entry(line)
    # A word's page in the thesaurus is copied to all its homographs. The first is the likeliest owner.
    if (entry.word, header.pos) in served:
        entry.synonyms = tuple(link for link in entry.synonyms if not link.source)
    elif any(link.source for link in entry.synonyms):
        served.add((entry.word, header.pos))
    return _records(entry, _POS[header.pos])


def _records(entry: Entry, pos: str) -> Iterator[Record]:
    word, definitions = entry.word, []
    for sense in entry.senses:
        gloss = sense.glosses[-1] if sense.glosses else ""  # a subsense's follows its parent's
        for base in sense.form_of:
            # Its tags do not tell "past participle" from "simple past and past participle".
            description = gloss.partition(" of ")[0] or " ".join(sense.tags)
            yield from wiktionary.inflections(base.word, pos, word, description, sense.labels)
        if sense.alt_of and _SHORTENINGS.isdisjoint(sense.tags):
            # The rest are what followed a comma: "peninsula, found chiefly in non-rhotic accents".
            yield wiktionary.spelling(word, pos, sense.alt_of[0].word)
        points = sense.form_of or sense.alt_of or "form-of" in sense.tags
        if gloss and not (points or gloss.startswith(_POINTERS)):
            # Quotations are long, often centuries old, and not Wiktionary's to license.
            examples = [e.text for e in sense.examples if e.type in ("", "example") and not e.ref]
            synonyms = [_lemma(link) for link in sense.synonyms if link.word]
            definitions.append(wiktionary.Definition(gloss, sense.labels, examples, synonyms))
    senses = wiktionary.senses(word, pos, definitions, _hinted(entry.synonyms))
    yield from map(without_markup, senses)  # once their ids are made, which thus stay as they are
    for link in entry.forms:
        # A table repeats the headword line's forms for every person, mood and century.
        if not link.source and link.form.count(" ") == word.count(" ") and link.form.strip("-"):
            yield from wiktionary.inflections(
                word, pos, link.form, " ".join(link.tags), link.labels
            )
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
    return Lemma(link.word.partition(" (")[0], link.labels)


def _hinted(links: tuple[Link, ...]) -> Iterator[tuple[str, Lemma]]:
    hint = ""
    for link in links:
        # At times only the first of a group has it, and at times it was taken for tags.
        # What comes from the thesaurus belongs to no group.
        hint = link.sense or ("" if link.source else " ".join(link.raw_tags) or hint)
        if link.word:
            yield hint, _lemma(link)
