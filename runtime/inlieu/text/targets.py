"""Which tokens a caller means, and as what lemma and part of speech."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise

from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import PARTS_OF_SPEECH, Flag
from inlieu.caching import cached
from inlieu.errors import QueryError
from inlieu.text.analysis import Analyser
from inlieu.text.grammar import (
    FUNCTION_WORDS,
    PARTICLES,
    is_attributive,
    is_auxiliary,
    is_content_word,
)
from inlieu.text.morphology import BASE_TAGS, DEGREES, POS_OF_TAG, Reading, split_at_head
from inlieu.text.sentence import Context, Occurrence, Sentence, Token
from inlieu.text.tokens import LETTER, MAX_SENTENCE, Span, normalise, sentence_spans, token_spans

Text = str | Sequence[str | Token]
Where = str | int | Span
Located = tuple[str, Occurrence, Token]  # with what the caller said of the target token

MAX_PHRASE = 4  # tokens, in phrases that are found unasked
MAX_TARGET = 200  # characters
# A word that stands alone is likelier meant than part of "state-of-the-art" or of a path.
_OPENS = re.compile(rf"(?<!{LETTER})(?<!\w[-./@])")
_CLOSES = re.compile(rf"(?!{LETTER}|[-./@]\w|['’]t\b)")
_MID_WORD = re.compile(rf"(?<={LETTER})(?={LETTER})(?!n['’]t\b)", re.IGNORECASE)


def find_word(text: str, word: str, nth: int) -> Span:
    """The nth whole-word match: in any case, but the first in the very case given comes first."""
    if not word.strip() or nth < 1:
        raise QueryError("the target must be a word of the text, and nth counts from 1")
    at = text.find(word) if nth == 1 and word.isalpha() else -1
    if at >= 0 and _OPENS.match(text, at) and _CLOSES.match(text, at + len(word)):
        return at, at + len(word)  # the usual case, without compiling a pattern
    words = (re.sub("['’]", "['’]", re.escape(part)) for part in word.split())
    pattern = r"\s+".join(words)
    for shape in _OPENS.pattern + pattern + _CLOSES.pattern, f"(?<!{LETTER}){pattern}(?!{LETTER})":
        for flags in (0, re.IGNORECASE) if nth == 1 else (re.IGNORECASE,):
            if found := next(islice(re.finditer(shape, text, flags), nth - 1, None), None):
                return found.span()
    times = "" if nth == 1 else f" {nth} times"
    raise QueryError(
        f"{word!r} is not in the text{times} as a whole word; give it as it is written"
    )


def check_pos(pos: str | None) -> None:
    if pos is not None and pos not in PARTS_OF_SPEECH:
        raise QueryError(f"pos must be n, v, a or r, not {pos!r}")


def _checked(text: str, span: Span) -> Span:
    start, end = span
    if not 0 <= start < end <= len(text) or text[start:end].isspace():
        raise QueryError(
            f"the span {start}..{end} holds no word of a text of {len(text)} characters"
        )
    if _MID_WORD.match(text, start) or _MID_WORD.match(text, end):
        raise QueryError(f"the span {start}..{end} cuts a word; offsets count code points from 0")
    return span


def _is_span(where: object) -> bool:
    return isinstance(where, tuple | list) and [type(n) for n in where] == [int, int]


class Targets:
    def __init__(self, inventory: Inventory, analyser: Analyser) -> None:
        self._inventory, self._analyser = inventory, analyser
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
        text, found, given = self._locate(text, where, nth, size)
        if given.tag and not pos:
            pos = POS_OF_TAG.get(given.tag)
            if not pos or (given.tag.startswith("NNP") and not anything):
                return text, found, False
        known = self._resolve(found, pos, lemma or given.lemma, anything)
        return text, known or found._replace(pos=pos or found.pos), known is not None

    def _locate(self, text: Text, where: Where, nth: int, size: int) -> Located:
        if not isinstance(text, str):
            return self._among_tokens(text, where, nth)
        if isinstance(where, str) and len(where) <= MAX_TARGET:
            start, end = find_word(text, where, nth)
        elif _is_span(where) and where[1] - where[0] <= MAX_TARGET:  # type: ignore[index, operator]
            start, end = _checked(text, where)  # type: ignore[arg-type]
        else:
            raise QueryError(
                f"the target must be a word, a phrase or a (start, end) span, "
                f"of at most {MAX_TARGET} characters"
            )
        return self._at_span(text, start, end, size)

    @cached(2)  # `batch` asks for substitutes, then for senses
    def _at_span(self, text: str, start: int, end: int, size: int) -> Located:
        """Only the window is analysed, however long the text."""
        reach = MAX_SENTENCE * (size // 2 + 1)
        spans = list(sentence_spans(text, max(0, start - reach), min(len(text), end + reach)))
        before = [span for span in spans if span[1] <= start]
        after = [span for span in spans if span[0] >= end]
        inside = spans[len(before) : len(spans) - len(after)]
        left, target = token_spans(text, inside[0][0], start), token_spans(text, start, end)
        if not target:
            raise QueryError(f"the span {start}..{end} holds no word")
        own = self._analyser.sentence(text, left + target + token_spans(text, end, inside[-1][1]))
        near = before[max(0, len(before) - size // 2) :] + after[: size // 2]
        around = [self._analyser.sentence(text, token_spans(text, *span)) for span in near]
        found = _as_tagged(Context(own, around), len(left), len(left) + len(target) - 1)
        return text, found, Token("")

    def _among_tokens(self, text: Text, where: Where, nth: int) -> Located:
        if not isinstance(text, Sequence) or not all(isinstance(t, str | Token) for t in text):
            raise QueryError("the text must be a string, or a list of strings or inlieu.Tokens")
        tokens = [Token(token) if isinstance(token, str) else token for token in text]
        joined = " ".join(token.form for token in tokens)
        starts = list(accumulate((len(token.form) + 1 for token in tokens), initial=0))
        spans = [(start, following - 1) for start, following in pairwise(starts)]
        if isinstance(where, str):
            start, end = find_word(joined, where, nth)
            covered = [i for i, span in enumerate(spans) if span[0] < end and start < span[1]]
            first, stop = covered[0], covered[-1] + 1
        else:
            first, stop = where if _is_span(where) else (where, None)  # type: ignore[misc, assignment]
            stop = first + 1 if stop is None and type(first) is int else stop
        if stop is None or not 0 <= first < stop <= len(tokens):
            raise QueryError(f"the target {where!r} is not among the {len(tokens)} tokens")
        found = _as_tagged(Context(self._analyser.given(tokens, spans)), first, stop - 1)
        return joined, found, tokens[first] if stop == first + 1 else Token("")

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
        readings = [
            reading
            for spelling in dict.fromkeys(
                (form, *(re.sub("[- ]", joint, form) for joint in (" ", "-", "")))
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
                found = self._resolve(_as_tagged(context, index, index), None, None, anything=False)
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
                        _as_tagged(context, first, last), pos, lemma, anything=False
                    )
        return None


def spelled(sentence: Sentence, first: int, last: int) -> str:
    """Tokens as the dictionary would spell them."""
    return " ".join(map(normalise, sentence.forms[first : last + 1])).replace(" '", "'")


def _as_tagged(context: Context, first: int, last: int) -> Occurrence:
    tags = context.sentence.tags
    head = first if tags[first].startswith("V") and not tags[last].startswith("N") else last
    lemma = " ".join(context.sentence.lemmas[first : last + 1])
    return Occurrence(lemma, POS_OF_TAG.get(tags[head], "n"), tags[head], context, first, last)


def _fitting(tag: str, pos: str) -> str:
    return tag if POS_OF_TAG.get(tag) == pos else BASE_TAGS[pos]
