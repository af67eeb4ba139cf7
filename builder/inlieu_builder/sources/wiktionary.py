"""What both readers of Wiktionary share: from an entry's definitions and lists to records."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from inlieu.bundle.schema import Label
from inlieu_builder.records import Inflection, Lemma, Record, Sense, WordList
from inlieu_builder.sources.labels import labels_in_gloss, labels_in_notes

MAX_EXAMPLES = 3

_FORM_TAGS = {
    "n": {"NNS": r"^(?!.*(?:possessive|genitive|feminine)).*(?<!-)plural(?!-)"},
    "v": {
        "VBZ": "^(?!.*(?:past|plural|subjunctive)).*third.person",
        "VBG": "present.participle|participle.present|gerund",
        "VBN": "past.participle|participle.past",
        "VBD": r"simple.past|past.tense|(?<!participle )past(?!.participle)",
    },
    "a": {"JJR": "comparative", "JJS": "superlative"},
    "r": {"RBR": "comparative", "RBS": "superlative"},
}
# Lines that stand where examples do: lists of words, pointers, and quotations with their sources
_NO_EXAMPLE = re.compile(
    r"(?:[\w-]*nyms?|[\w ]+ (?:terms?|forms?)):|For (?:more )?quotations |(?:c\. )?\d{4}(?:,| [A-Z])"
    r"|.*:$"
)


class Definition(NamedTuple):
    gloss: str
    labels: int = 0
    examples: Sequence[str] = ()
    synonyms: Sequence[Lemma] = ()


def senses(
    word: str, pos: str, definitions: Sequence[Definition], listed: Iterable[tuple[str, Lemma]] = ()
) -> Iterator[Sense]:
    """An entry's senses. `listed` holds the synonyms of the whole entry, each after its hint."""
    synonyms = [list(definition.synonyms) for definition in definitions]
    glosses: list[set[str]] = []
    for hint, synonym in listed if definitions else ():
        # Hints are free text. With none that fits, a list is most often meant for the first everyday sense.
        glosses = glosses or [_words(definition.gloss) for definition in definitions]
        clues = _words(f"{hint} {synonym.word}")
        fits = [
            (len(clues & gloss), not d.labels & Label.UNSAFE)
            for gloss, d in zip(glosses, definitions)
        ]
        best = fits.index(max(fits))
        # A part of a hint that is no echo of the gloss may be a label.
        notes = (note for note in hint.split(",") if not _words(note) & glosses[best])
        synonyms[best].append(synonym._replace(labels=synonym.labels | labels_in_notes(*notes)))
    for (gloss, labels, examples, _), words in zip(definitions, synonyms):
        yield Sense(
            f"wiktionary:{word.replace(' ', '_')}.{pos}.{crc32(gloss.encode()):08x}",
            pos,
            (Lemma(word),),
            gloss,
            tuple(e for e in examples if not _NO_EXAMPLE.match(e))[:MAX_EXAMPLES],
            tuple(dict.fromkeys(synonym for synonym in words if synonym.word != word)),
            labels | labels_in_gloss(gloss),
        )


def inflections(lemma: str, pos: str, form: str, description: str, labels: int) -> Iterator[Record]:
    """A form of a lemma, described as in "simple past and past participle" or by sorted tags.

    Only standard forms count: "brung" and "boxen" are not to be written for anyone.
    """
    description = description.lower()
    if not (labels or labels_in_notes(*description.split("-")) or "alternative" in description):
        for tag, pattern in _FORM_TAGS[pos].items():
            if any(re.search(pattern, reading) for reading in description.split(";")):
                yield Inflection(lemma, pos, form, tag)


def spelling(word: str, pos: str, standard: str) -> WordList:
    return WordList(standard, pos, "spelling", (word,))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.lower()))
