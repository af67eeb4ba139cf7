"""Fitting a lemma into the place of another word: its form, its case, and "a" or "an"."""

import re

from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import Flag
from inlieu.results import Edit
from inlieu.text.grammar import SEPARABLE
from inlieu.text.morphology import Morphology
from inlieu.text.sentence import Occurrence
from inlieu.text.tokens import normalise

_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|onc?e\b|uni[^mnd]|u[bfklrstv][aeiou])[aeiouàáâäèéêëîïôö]|hour|hono|honest|heir"
    r"|8|1[18]\b|[fhlmnrsx](?![a-z])"
)
_INLINE = "a|abbr|b|cite|del|em|font|i|ins|mark|q|s|small|span|strong|u"
_MARKUP = rf"[*_~]|</?(?:{_INLINE})(?:\s[^<>]*)?>|\[/?[biu]\]"
# "a" with only spaces, one line break, opening quotes or inline markup between it and the target
_ARTICLE = re.compile(
    rf"""(?<![\w'’.@/<-])(an?) (?:{_MARKUP})*
    (?:[^\S\t\r\n]*(?:\r?\n>*|<br\ ?/?>|&nbsp;|&\#160;)[^\S\r\n]* | [^\S\t\r\n]+)
    (?:{_MARKUP}|["'“‘(\[]){{0,5}}\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_LONG_TAG = 400  # characters
_BARE_APOSTROPHE = re.compile(r"(?<=[sS])['’](?=\s\w)")


def starts_with_vowel_sound(word: str) -> bool:
    """A guess from the spelling, for words that the pronouncing dictionary lacks."""
    return bool(_VOWEL_SOUND.match(word.lower()))


def in_case_of(model: str, word: str, shouted: bool = False) -> str:
    if model.isupper() and (len(model) > 1 or shouted):
        return word.upper()
    if " " in model and model.istitle():
        return " ".join(part[:1].upper() + part[1:] for part in word.split(" "))
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def _article(text: str, start: int, form: str) -> re.Match[str] | None:
    """The "a" or "an" that agrees with the word at `start`."""
    marked = text[start - 1 : start] == ">" or text[start - 2 : start - 1] == ">"
    found = _ARTICLE.search(text, max(0, start - (_LONG_TAG if marked else 40)), start)
    if found and found[1] == "A" and text[max(0, found.start() - 2) : found.start()][:1].isalnum():
        # After a word, a capital A is a letter ("vitamin A lack"), unless its line goes on in capitals.
        opens_line = text[found.start() - 1] == "\n"
        if not opens_line and ("\n" in found[0] or not form[0].isupper()):
            return None
    return found


class Slot:
    """The place of a target in its text."""

    def __init__(
        self, inventory: Inventory, morphology: Morphology, text: str, target: Occurrence
    ) -> None:
        self._inventory, self._morphology, self._tag = inventory, morphology, target.tag
        sentence = target.context.sentence
        self.start, self.end = sentence.spans[target.first][0], sentence.spans[target.last][1]
        self._text, self.form = text, text[self.start : self.end]
        self._article = _article(text, self.start, self.form)
        plural = target.tag == "NNS"
        self._needs_s = plural and bool(_BARE_APOSTROPHE.match(text, self.end))  # the dogs' bowls
        self._bars_s = plural and text[self.end : self.end + 2].lower() in ("'s", "’s")
        self._before = sentence.lemmas[target.first - 1] if target.first else ""
        self._after = "".join(sentence.lemmas[target.last + 1 : target.last + 2])
        following = "".join(sentence.tags[target.last + 1 : target.last + 2])
        self._counted = target.tag == "NN" and self._before in ("a", "an") and following[:2] != "NN"
        # "Open a PR" does not shout.
        self._abbreviated = (
            self.form.isupper()
            and inventory.has_flag(target.lemma, Flag.TERM)
            and not "".join(sentence.forms).isupper()
            and len(sentence.forms) > 1
        )
        self._before_pronoun = target.pos == "v" and following == "PRP"

    def inflected(self, lemma: str) -> str:
        """The lemma as it would stand here; "" if it cannot, or would be the target again."""
        form = self._morphology.inflect(lemma, self._tag)
        if not form or normalise(form) == normalise(self.form) or self._clashes(lemma, form):
            return ""
        return form if self._abbreviated else in_case_of(self.form, form)

    def _clashes(self, lemma: str, form: str) -> bool:
        first, last = lemma.partition(" ")[0], lemma.rpartition(" ")[2]
        return (
            (self._bars_s if form.endswith("s") else self._needs_s)
            or first == self._before
            or last == self._after  # looking for for
            or (self._before_pronoun and last != lemma and last in SEPARABLE)  # gave up it
            or (self._counted and not self._morphology.inflect(lemma, "NNS"))  # an advice
        )

    def edit(self, form: str) -> Edit:
        """The change that puts `form` here. It takes in the article only if that must change."""
        if self._article:
            old = self._article[1]
            new = "an" if self._takes_an(form) else "a"
            if new != old.lower():
                between = self._text[self._article.end(1) : self.start]
                article = in_case_of(old, new, self.form.isupper())
                return Edit(self._article.start(), self.end, article + between + form)
        return Edit(self.start, self.end, form)

    def _takes_an(self, form: str) -> bool:
        word = normalise(form).partition(" ")[0]
        number = self._inventory.number(word)
        if number is None:
            return starts_with_vowel_sound(word)
        return bool(self._inventory.flags[number] & Flag.VOWEL)
