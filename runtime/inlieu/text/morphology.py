"""Lemmas and inflection. The rules live here; the bundle lists only the words that break them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inlieu.bundle.inventory import Inventory
from inlieu.caching import unpacked
from inlieu.text.tokens import normalise, unaccented

BASE_TAGS = {"n": "NN", "v": "VB", "a": "JJ", "r": "RB"}
POS_OF_CLASS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}  # the universal tags
POS_OF_TAG = {
    **dict.fromkeys(["NN", "NNS", "NNP", "NNPS"], "n"),
    **dict.fromkeys(["VB", "VBP", "VBZ", "VBD", "VBN", "VBG"], "v"),
    **dict.fromkeys(["JJ", "JJR", "JJS"], "a"),
    **dict.fromkeys(["RB", "RBR", "RBS"], "r"),
}
SUFFIXES = {
    **{"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"},
    **{"JJR": "er", "JJS": "est", "RBR": "er", "RBS": "est"},
}
DEGREES = {"JJR": "more", "JJS": "most", "RBR": "more", "RBS": "most"}

_INFLECTIONS = {"s": ("NNS", "VBZ"), "ed": ("VBD", "VBN"), "ing": ("VBG",)}
_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][bdfgklmnprtvz]")
_CONSONANT_Y = re.compile(r".*[^aeiou]y")
_POSTMODIFIER = re.compile(r"[ -](?:of|in|at|on|for|to|with|by|from|de)[ -]")


def regular(lemma: str, tag: str) -> str:
    """The form that English spelling rules give."""
    suffix = SUFFIXES[tag]
    if suffix != "ing" and _CONSONANT_Y.fullmatch(lemma):
        return lemma[:-1] + ("ies" if suffix == "s" else "i" + suffix)
    if suffix == "s":
        return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if suffix == "ing" and lemma.endswith("ie"):
        return lemma[:-2] + "ying"
    if lemma.endswith("e") and not (suffix == "ing" and lemma.endswith(("ee", "oe", "ye"))):
        return lemma[:-1] + suffix
    return lemma + (lemma[-1] if _SHORT_SYLLABLE.fullmatch(lemma) else "") + suffix


def _stems(form: str, suffix: str) -> set[str]:
    """Every lemma of which `regular` might make this form."""
    stem = form[: -len(suffix)]
    if suffix == "s":
        return {stem, stem[:-1], stem[:-2] + "y"} if stem.endswith("e") else {stem}
    return {stem, stem + "e", stem[:-1], stem[:-1] + ("ie" if suffix == "ing" else "y")}


def split_at_head(phrase: str, pos: str) -> tuple[str, str, str]:
    """The word of a phrase that inflects, with what stands before and after it."""
    if pos == "v":
        head, space, rest = phrase.partition(" ")
        return "", head, space + rest
    end = found.start() if (found := _POSTMODIFIER.search(phrase)) else len(phrase)
    before, space, head = phrase[:end].rpartition(" ")
    return before + space, head, phrase[end:]


class Reading(NamedTuple):
    """One way to take a form."""

    lemma: str
    tag: str
    tagged: int


class Morphology:
    def __init__(self, inventory: Inventory) -> None:
        self.bundle, self._inventory = inventory.bundle, inventory

    def inflect(self, lemma: str, tag: str) -> str:
        """A word or phrase in the form that `tag` names; "" if it has none, as "advice" no plural."""
        if (form := self._inventory.word(lemma).forms.get(tag)) is not None:
            return form
        if tag not in POS_OF_TAG:
            return lemma
        if tag in DEGREES:  # the bundle lists each word that takes -er
            return "" if " " in lemma else f"{DEGREES[tag]} {lemma}"
        before, head, after = split_at_head(lemma, POS_OF_TAG[tag])
        if head == lemma:
            return regular(lemma, tag) if tag in SUFFIXES else lemma
        form = self.inflect(head, tag)
        return form and before + form + after

    @unpacked(1 << 15)
    def readings(self, form: str) -> tuple[Reading, ...]:
        """The known lemmas that a lower-case form can stand for, the commonest first."""
        found = []
        for lemma, tag in dict.fromkeys(self._analyses(form)):
            if entry := self._inventory.entry(lemma, POS_OF_TAG[tag]):
                found.append(Reading(lemma, tag, entry.tagged))
        if len(found) < 2:
            return tuple(found)
        number = self._inventory.number
        # "People" is a word of its own before it is one of the two plurals of "person".
        own = {reading.tag for reading in found if reading.lemma == form}
        aside = {r for r in found if r.tag in own and self.inflect(r.lemma, r.tag) != form}
        return tuple(sorted(found, key=lambda r: (r in aside, -r.tagged, number(r.lemma))))

    def loose_readings(self, form: str) -> list[Reading]:
        """Also of the form as a dictionary may spell it: "ice-cream" with a space, "café" plain."""
        joints = () if form.isalpha() else (" ", "-", "")
        spellings = [form, *[re.sub(r"\b[- ]\b", joint, form) for joint in joints]]
        spellings += [] if form.isascii() else list(map(unaccented, spellings))
        return [reading for one in dict.fromkeys(spellings) for reading in self.readings(one)]

    def forms(self, form: str) -> set[str]:
        """A word in all the forms of all that it can be."""
        return {form} | {
            inflected
            for lemma, its_tag, _ in self.loose_readings(form)
            for tag, pos in POS_OF_TAG.items()
            if pos == POS_OF_TAG[its_tag]
            for inflected in (
                self.inflect(lemma, tag),
                regular(lemma, tag) if tag in SUFFIXES else "",
            )
            if inflected
        }

    def _analyses(self, form: str) -> Iterator[tuple[str, str]]:
        word = self._inventory.word(form)
        for entry in word.entries:
            yield form, BASE_TAGS[entry.pos]
        yield from word.bases
        # A stem counts only if it inflects back to the form: "rated" is of rate, not of rat.
        for suffix, tags in _INFLECTIONS.items():
            for stem in sorted(_stems(form, suffix)) if form.endswith(suffix) else ():
                if len(stem) > 1 and regular(stem, tags[0]) == form:
                    yield from ((stem, tag) for tag in tags)
        if " " in form:
            for pos in "vn":
                before, head, after = split_at_head(form, pos)
                for lemma, tag, _ in self.readings(head):
                    if POS_OF_TAG[tag] == pos:
                        yield before + lemma + after, tag

    def derived(self, lemma: str, pos: str) -> list[str]:
        """What endings would make of a word in another class: "excited", "quickly"."""
        if pos == "r":
            return [re.sub(r"(?<=[^aeiou])y$", "i", re.sub(r"(?<=[^aeiou])le$", "", lemma)) + "ly"]
        tags = {"a": ("VBN", "VBG"), "n": ("VBG",)}.get(pos, ())
        return [self.inflect(lemma, tag) for tag in tags if self._inventory.entry(lemma, "v")]

    def reading(self, form: str, tag: str) -> Reading | None:
        """The reading with this tag, or else with its part of speech."""
        pos = POS_OF_TAG.get(tag)
        same = [reading for reading in self.readings(form) if POS_OF_TAG[reading.tag] == pos]
        wanted = {"VBP": "VB", "NNP": "NN", "NNPS": "NNS"}.get(tag, tag)
        return min(same, key=lambda reading: reading.tag != wanted, default=None)

    @unpacked(1 << 16)
    def lemma(self, form: str, tag: str) -> str:
        word = normalise(form)
        reading = self.reading(word, tag) if tag in POS_OF_TAG else None
        return reading.lemma if reading else word
