"""Finding every target of a text: its content words, with each phrase as one, and no names."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import Flag
from inlieu.caching import unpacked
from inlieu.text.grammar import (
    CONTRACTIONS,
    FUNCTION_WORDS,
    PARTICLES,
    is_attributive,
    is_auxiliary,
    is_content_word,
    is_contraction,
)
from inlieu.text.locating import as_tagged
from inlieu.text.morphology import POS_OF_TAG, Morphology, split_at_head
from inlieu.text.sentence import Context, Occurrence, Sentence
from inlieu.text.targets import Targets, spelled
from inlieu.text.tokens import normalise

MAX_PHRASE = 4  # tokens, in phrases that are found unasked
_FIXED_NAME = Flag.NAME | Flag.FIXED_PHRASE
_LIKE_A_SURNAME = frozenset({"NN", "NNS", "JJ", "VB", "VBP"})


class _Token(NamedTuple):
    """What can be said of a tagged token before its neighbours are seen."""

    continued: Mapping[str, int]
    reading: tuple[str, str, str] | None  # if it is a content word
    plain: bool  # whether that is all: it can be no name, no auxiliary and no part of a verb
    given: bool  # whether it is a given name whose case does not show it


def _stands_as_name(sentence: Sentence, index: int) -> bool:
    """As in "tom cruise" and "ask mike", but not in "a robin" or "they mark it"."""
    tags = ["", *sentence.tags]
    return tags[index] not in ("DT", "PRP$", "PRP", "MD")


class ContentWords:
    def __init__(self, inventory: Inventory, morphology: Morphology, targets: Targets) -> None:
        self._inventory, self._morphology, self._targets = inventory, morphology, targets
        self.bundle = inventory.bundle

    def of(self, context: Context) -> Iterator[Occurrence]:
        sentence, taken = context.sentence, -1
        forms, lemmas, tags = sentence.forms, sentence.lemmas, [*sentence.tags, ""]
        tokens = map(self._token, forms, lemmas, tags)
        for index, (continued, reading, plain, given) in enumerate(tokens):
            length = 2 if tags[index + 1] == "RP" else 0
            if continued and tags[index + 1]:
                for second in lemmas[index + 1], normalise(forms[index + 1]):
                    length = max(length, continued.get(second, 0))
            # A name may start in the last word of a phrase: "at best buy".
            if length and (size := self._name(sentence, index, length)):
                taken = max(taken, index + size - 1)
            if index <= taken:
                continue
            if given and _stands_as_name(sentence, index):
                taken = index + (tags[index + 1] in _LIKE_A_SURNAME)
                continue
            found = self._phrase(context, index, length) if length else None
            if not found and reading:
                if plain:
                    yield Occurrence(*reading, context, index, index)
                    continue
                if is_attributive(sentence, index):
                    form = normalise(forms[index])
                    reading = self._targets.best_reading(form, tags[index], True, None, None)
                if reading and not (
                    is_auxiliary(sentence, index) or is_contraction(sentence, index)
                ):
                    found = Occurrence(*reading, context, index, index)
            if found:
                taken = found.last
                if not (self._in_name(found) or self._is_incomplete(found)):
                    yield found

    @unpacked(1 << 15)
    def _token(self, form: str, lemma: str, tag: str) -> _Token:
        word = normalise(form)
        one, other = (self._inventory.word(spelling).continued for spelling in (lemma, word))
        continued = {
            second: max(one.get(second, 0), other.get(second, 0)) for second in one | other
        }
        given = not form.istitle() and self._inventory.has_flag(word, Flag.GIVEN_NAME)
        if word in FUNCTION_WORDS or not is_content_word(form, lemma, tag):
            return _Token(continued, None, False, given)
        reading = self._targets.best_reading(word, tag, False, None, None)
        if not reading or self._inventory.has_flag(reading[0], Flag.NAME):
            return _Token(continued, None, False, given)
        verb = "v" in (reading[1], POS_OF_TAG[tag]) or word in CONTRACTIONS
        plain = form.islower() and not verb and " " not in reading[0]
        return _Token(continued, reading, plain, given)

    def _name(self, sentence: Sentence, first: int, length: int) -> int:
        """How many tokens from here, up to `length`, spell a well-known name, in whatever case."""
        for size in range(min(length, len(sentence.forms) - first), 1, -1):
            number = self._inventory.number(spelled(sentence, first, first + size - 1))
            if number is not None and self._inventory.flags[number] & _FIXED_NAME == _FIXED_NAME:
                return size
        return 0

    def _phrase(self, context: Context, first: int, length: int) -> Occurrence | None:
        """The longest that starts here and has no more tokens than `length`."""
        sentence, has_flag = context.sentence, self._inventory.has_flag
        for last in range(min(first + min(length, MAX_PHRASE), len(sentence.forms)) - 1, first, -1):
            tags = sentence.tags[first : last + 1]
            for lemma, tag, _ in self._morphology.readings(spelled(sentence, first, last)):
                pos = POS_OF_TAG[tag]
                head = POS_OF_TAG.get(tags[split_at_head(lemma, pos)[0].count(" ")])
                phrasal = pos == "v" and tags[1:] == ["RP"] and sentence.lemmas[last] in PARTICLES
                fits = head == pos or pos in "ar" or has_flag(lemma, Flag.TERM)
                if fits and (phrasal or has_flag(lemma, Flag.FIXED_PHRASE)):
                    return self._targets.resolve(as_tagged(context, first, last), pos, lemma, False)
        return None

    def _is_incomplete(self, found: Occurrence) -> bool:
        """Whether it makes sense only with words that stay: "picked (it up)", "due to (rain)"."""
        if found.pos != "v":
            return found.pos != "n" and found.lemma.endswith((" to", " of"))
        sentence, ahead = found.context.sentence, slice(found.last + 2, found.last + 5)
        return "RP" in sentence.tags[ahead] and any(
            tag == "RP" and self._inventory.entry(f"{found.lemma} {word}", "v")
            for word, tag in zip(sentence.lemmas[ahead], sentence.tags[ahead])
        )

    def _in_name(self, found: Occurrence) -> bool:
        """A capital in mid-sentence marks a name, or a word made from one, whatever the tag."""
        sentence = found.context.sentence
        forms = sentence.forms[found.first : found.last + 1]
        if len(forms) > 1 and self._inventory.has_flag(found.lemma, Flag.NAME):
            return True
        if not any(form[0].isupper() for form in forms) or "".join(sentence.forms).isupper():
            return False
        before = sentence.forms[found.first - 1] if found.first else ""
        following = sentence.tags[found.last + 1 : found.last + 2]
        label = found.pos == "n" and following == ["CD"]  # "Section 5"
        return before[-1:].isalnum() or before == "," or label or following in (["NNP"], ["NNPS"])
