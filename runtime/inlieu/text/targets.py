"""Which words are targets, and as what lemma and part of speech."""

import re
from collections.abc import Iterator

from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import PARTS_OF_SPEECH, Flag
from inlieu.errors import QueryError
from inlieu.text.analysis import Analyser
from inlieu.text.grammar import (
    FUNCTION_WORDS,
    PARTICLES,
    is_attributive,
    is_auxiliary,
    is_content_word,
)
from inlieu.text.locating import Locator, Text, Where, as_tagged
from inlieu.text.morphology import BASE_TAGS, DEGREES, POS_OF_TAG, Reading, split_at_head
from inlieu.text.sentence import Context, Occurrence, Sentence
from inlieu.text.tokens import normalise

MAX_PHRASE = 4  # tokens, in phrases that are found unasked


def check_pos(pos: str | None) -> None:
    if pos is not None and pos not in PARTS_OF_SPEECH:
        raise QueryError(f"pos must be n, v, a or r, not {pos!r}")


class Targets:
    def __init__(self, inventory: Inventory, analyser: Analyser) -> None:
        self._inventory, self._locator = inventory, Locator(analyser)
        self._morphology = analyser.morphology

    def find(
        self,
        text: Text,
        where: Where,
        nth: int,
        size: int,
        pos: str | None,
        lemma: str | None,
        anything: bool,
    ) -> tuple[str, Occurrence, bool]:
        """The text as a string, its target, and whether that is a word to answer for."""
        check_pos(pos)
        text, found, given = self._locator.locate(text, where, nth, size)
        if given.tag and not pos:
            pos = POS_OF_TAG.get(given.tag)
            if not pos or (given.tag.startswith("NNP") and not anything):
                return text, found, False
        known = self._resolve(found, pos, lemma or given.lemma, anything)
        return text, known or found._replace(pos=pos or found.pos), known is not None

    def _resolve(
        self, found: Occurrence, pos: str | None, lemma: str | None, anything: bool
    ) -> Occurrence | None:
        """Settle the lemma and tag. A guessed tag falls back to another; a given one does not.

        None for what is left alone: an unknown word and, unless `anything`, a name or a function word.
        """
        sentence = found.context.sentence
        form = spelled(sentence, found.first, found.last)
        tag = found.tag
        if pos is None and lemma is None:
            auxiliary = found.first == found.last and is_auxiliary(sentence, found.first)
            if (form in FUNCTION_WORDS or auxiliary) and not (anything and tag in POS_OF_TAG):
                return None
            if tag.startswith("NNP") and not anything and not self._may_be_common(found, form):
                return None
        joints = () if form.isalpha() else (" ", "-", "")  # "child care" is "childcare" too
        readings = [
            reading
            for spelling in dict.fromkeys(
                [form, *(re.sub("[- ]", joint, form) for joint in joints)]
            )
            for reading in self._morphology.readings(spelling)
            if pos in (None, POS_OF_TAG[reading.tag])
        ]
        if lemma is not None:
            lemma = " ".join(normalise(lemma).replace("_", " ").split())
            readings = [reading for reading in readings if reading.lemma == lemma]
            if not readings:  # not a form that we know, but the caller does
                known = [entry.pos for entry in self._inventory.word(lemma).entries]
                pos = pos or (found.pos if found.pos in known or not known else known[0])
                return found._replace(lemma=lemma, pos=pos, tag=_fitting(tag, pos))
        if not readings:
            return None
        if tag.startswith("NNP"):  # no evidence of its class: the commonest reading wins
            tag = "" if pos or not anything else tag.replace("P", "")
        if found.first == found.last and is_attributive(sentence, found.first):
            tag = "JJ" if any(r.tag == "JJ" and r.tagged for r in readings) else tag
        wanted = "VB" if tag == "VBP" else tag

        def distance(reading: Reading) -> tuple[bool, bool]:
            """Readings come commonest first, so "later" is itself before it is "more late"."""
            itself = tag in DEGREES and reading.tag == tag[:2]
            return reading.tag != wanted and not itself, reading.tag[:2] != wanted[:2]

        best = min(readings, key=distance)
        tag = tag if best.tag == wanted else best.tag
        return found._replace(lemma=best.lemma, pos=POS_OF_TAG[tag], tag=tag)

    def _may_be_common(self, found: Occurrence, form: str) -> bool:
        """Whether a capital can be put down to its place: first word, headline or emphasis."""
        forms = found.context.sentence.forms
        words = [word for word in forms if word.isalpha() and len(word) > 3]
        headline = len(words) > 2 and not any(word.islower() for word in words)
        following = forms[found.last + 1 : found.last + 2]
        opening = (
            not any(map(str.isalnum, forms[: found.first])) and not "".join(following).istitle()
        )
        shouted = forms[found.first].isupper() and len(form) > 3
        placed = headline or opening or shouted or forms[found.first].islower()
        has = self._inventory.has_flag
        lemmas = [reading.lemma for reading in self._morphology.readings(form)]
        return any(
            has(lemma, Flag.TERM) or (placed and not has(lemma, Flag.NAME)) for lemma in lemmas
        )

    def all_words(self, context: Context) -> Iterator[Occurrence]:
        """The known content words of a sentence, each phrase as one."""
        sentence, index = context.sentence, 0
        while index < len(sentence.forms):
            found = self._phrase(context, index)
            if found is None and is_content_word(sentence, index):
                found = self._resolve(as_tagged(context, index, index), None, None, anything=False)
            if found and not (self._in_name(found) or self._is_incomplete(found)):
                yield found
            index = found.last + 1 if found else index + 1

    def _is_incomplete(self, found: Occurrence) -> bool:
        """Whether it makes sense only with words that stay: "picked (it up)", "used to (go)"."""
        if found.pos != "v":
            return found.pos != "n" and found.lemma.endswith((" to", " of"))
        sentence, ahead = found.context.sentence, slice(found.last + 2, found.last + 5)
        return any(
            tag == "RP" and self._inventory.entry(f"{found.lemma} {word}", "v")
            for word, tag in zip(sentence.lemmas[ahead], sentence.tags[ahead])
        )

    def _in_name(self, found: Occurrence) -> bool:
        """A capital in mid-sentence marks a name, or a word made from one, whatever the tag."""
        sentence = found.context.sentence
        forms = sentence.forms[found.first : found.last + 1]
        if self._inventory.has_flag(found.lemma, Flag.NAME):
            return True
        if not any(form[0].isupper() for form in forms) or "".join(sentence.forms).isupper():
            return False
        before = sentence.forms[found.first - 1] if found.first else ""
        following = sentence.tags[found.last + 1 : found.last + 2]
        return before[-1:].isalnum() or before == "," or following in (["NNP"], ["NNPS"])

    def _phrase(self, context: Context, first: int) -> Occurrence | None:
        sentence = context.sentence
        opening = sentence.lemmas[first], normalise(sentence.forms[first])
        if not any(self._inventory.has_flag(word, Flag.OPENS_PHRASE) for word in opening):
            return None
        for last in range(min(first + MAX_PHRASE, len(sentence.forms)) - 1, first, -1):
            tags = sentence.tags[first : last + 1]
            for lemma, tag, _ in self._morphology.readings(spelled(sentence, first, last)):
                pos = POS_OF_TAG[tag]
                head = POS_OF_TAG.get(tags[split_at_head(lemma, pos)[0].count(" ")])
                fixed = self._inventory.has_flag(lemma, Flag.FIXED_PHRASE)
                phrasal = pos == "v" and tags[1:] == ["RP"] and sentence.lemmas[last] in PARTICLES
                if (fixed or phrasal) and (
                    head == pos or pos in "ar" or self._inventory.has_flag(lemma, Flag.TERM)
                ):
                    return self._resolve(
                        as_tagged(context, first, last), pos, lemma, anything=False
                    )
        return None


def spelled(sentence: Sentence, first: int, last: int) -> str:
    """Tokens as the dictionary would spell them."""
    return " ".join(map(normalise, sentence.forms[first : last + 1])).replace(" '", "'")


def _fitting(tag: str, pos: str) -> str:
    return tag if POS_OF_TAG.get(tag) == pos else BASE_TAGS[pos]
