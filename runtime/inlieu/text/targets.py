"""As what lemma and part of speech a target is taken."""

from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import PARTS_OF_SPEECH, Flag
from inlieu.caching import unpacked
from inlieu.errors import QueryError
from inlieu.text.analysis import Analyser
from inlieu.text.grammar import (
    FUNCTION_WORDS,
    is_attributive,
    is_auxiliary,
)
from inlieu.text.locating import MAX_TARGET, Locator, Text, Where
from inlieu.text.morphology import BASE_TAGS, DEGREES, POS_OF_TAG, Reading
from inlieu.text.sentence import Occurrence, Sentence
from inlieu.text.tokens import normalise


def check_pos(pos: str | None) -> None:
    if pos is not None and not (isinstance(pos, str) and pos in PARTS_OF_SPEECH):
        raise QueryError(f"pos must be n, v, a or r, not {pos!r}")


def lookup_key(word: str) -> str:
    """A caller's word as the dictionary would spell it. Caches keep it, so its length has a limit."""
    if not isinstance(word, str):
        raise QueryError(f"a word must be a string, not {type(word).__name__}")
    if len(word) > MAX_TARGET:
        raise QueryError(f"a word may have {MAX_TARGET} characters, not {len(word):,}")
    return " ".join(normalise(word).replace("_", " ").split())


class Targets:
    def __init__(self, inventory: Inventory, analyser: Analyser) -> None:
        self._inventory, self._locator = inventory, Locator(analyser)
        self.bundle, self._morphology = inventory.bundle, analyser.morphology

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
        known = self.resolve(found, pos, lemma or given.lemma, anything)
        return text, known or found._replace(pos=pos or found.pos), known is not None

    def resolve(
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
        if lemma is not None:
            lemma = lookup_key(lemma)
        if tag.startswith("NNP"):  # no evidence of its class: the commonest reading wins
            tag = "" if pos or not anything else tag.replace("P", "")
        attributive = found.first == found.last and is_attributive(sentence, found.first)
        if best := self.best_reading(form, tag, attributive, pos, lemma):
            return Occurrence(*best, found.context, found.first, found.last)
        if lemma is None:
            return None
        # Not a form that we know, but the caller does
        known = [entry.pos for entry in self._inventory.word(lemma).entries]
        pos = pos or (found.pos if found.pos in known or not known else known[0])
        return found._replace(lemma=lemma, pos=pos, tag=_fitting(found.tag, pos))

    @unpacked(1 << 15)
    def best_reading(
        self, form: str, tag: str, attributive: bool, pos: str | None, lemma: str | None
    ) -> tuple[str, str, str] | None:
        """The lemma, part of speech and tag that are nearest to the tagger's guess."""
        readings = [
            reading
            for reading in self._morphology.loose_readings(form)
            if pos in (None, POS_OF_TAG[reading.tag]) and lemma in (None, reading.lemma)
        ]
        if not readings:
            return None
        if attributive and any(reading.tag == "JJ" and reading.tagged for reading in readings):
            tag = "JJ"
        wanted = "VB" if tag == "VBP" else tag

        def distance(reading: Reading) -> tuple[bool, bool]:
            """Readings come commonest first, so "later" is itself before it is "more late"."""
            itself = tag in DEGREES and reading.tag == tag[:2]
            return reading.tag != wanted and not itself, reading.tag[:2] != wanted[:2]

        best = min(readings, key=distance)
        tag = tag if best.tag == wanted else best.tag
        return best.lemma, POS_OF_TAG[tag], tag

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


def spelled(sentence: Sentence, first: int, last: int) -> str:
    """Tokens as the dictionary would spell them."""
    return " ".join(map(normalise, sentence.forms[first : last + 1])).replace(" '", "'")


def _fitting(tag: str, pos: str) -> str:
    return tag if POS_OF_TAG.get(tag) == pos else BASE_TAGS[pos]
