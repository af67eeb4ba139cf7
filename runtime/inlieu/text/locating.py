"""Which tokens of a text a caller means."""

import re
import sys
from collections.abc import Sequence
from itertools import accumulate, islice, pairwise
from typing import Any

from inlieu.caching import cached
from inlieu.errors import QueryError
from inlieu.text.analysis import Analyser
from inlieu.text.morphology import POS_OF_TAG
from inlieu.text.sentence import Context, Occurrence, Sentence, Token
from inlieu.text.tokens import LETTER, MAX_SENTENCE, Span, sentence_spans, token_spans

Text = str | Sequence[str | Token]
Where = str | int | Span
Located = tuple[str, Occurrence, Token]  # with what the caller said of the target token

MAX_TARGET = 200  # characters
_BAD_TARGET = (
    f"the target must be a word, a phrase or a (start, end) span, of up to {MAX_TARGET} characters"
)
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


def _checked(text: str, span: Span) -> Span:
    start, end = span
    if not 0 <= start < end <= len(text) or text[start:end].isspace():
        raise QueryError(
            f"the span {start}..{end} holds no word of a text of {len(text)} characters"
        )
    if _MID_WORD.match(text, start) or _MID_WORD.match(text, end):
        raise QueryError(f"the span {start}..{end} cuts a word; offsets count code points from 0")
    return span


def whole(number: Any, name: str) -> int:
    """A count from the caller, as Python's own integer, and no larger than a slice can take."""
    if isinstance(number, bool) or not hasattr(number, "__index__") or number < 0:
        raise QueryError(f"{name} must be a whole number, 0 or more, not {number!r:.40}")
    return min(int(number), sys.maxsize)


def _plain(given: Any) -> Any:
    """NumPy's and pandas' arrays and numbers as Python's own lists and numbers."""
    if isinstance(given, tuple | list) and not isinstance(given, Token):
        return [item.tolist() if hasattr(item, "tolist") else item for item in given]
    return given.tolist() if hasattr(given, "tolist") else given


def _is_span(where: object) -> bool:
    return isinstance(where, list) and [type(n) for n in where] == [int, int]


class Locator:
    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser

    def locate(self, text: Text, where: Where, nth: int, size: int) -> Located:
        where, nth = _plain(where), whole(nth, "nth")
        if isinstance(where, str) and len(where) > MAX_TARGET:
            raise QueryError(_BAD_TARGET)
        if not isinstance(text, str):
            return self._among_tokens(_plain(text), where, nth)
        if isinstance(where, str):
            start, end = find_word(text, where, nth)
        elif _is_span(where) and where[1] - where[0] <= MAX_TARGET:
            start, end = _checked(text, where)
        else:
            raise QueryError(_BAD_TARGET)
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
        own = self._sentence(text, (*left, *target, *token_spans(text, end, inside[-1][1])))
        near = before[max(0, len(before) - size // 2) :] + after[: size // 2]
        around = [self._sentence(text, tuple(token_spans(text, *span))) for span in near]
        found = as_tagged(Context(own, around), len(left), len(left) + len(target) - 1)
        return text, found, Token("")

    @cached(4)  # a text's targets are often asked about one after another
    def _sentence(self, text: str, spans: tuple[Span, ...]) -> Sentence:
        return self._analyser.sentence(text, spans)

    def _among_tokens(self, text: Text, where: Where, nth: int) -> Located:
        if not isinstance(text, Sequence) or not all(isinstance(t, str | Token) for t in text):
            raise QueryError("the text must be a string, or a list of strings or inlieu.Tokens")
        tokens = [Token(token) if isinstance(token, str) else token for token in text]
        if any(len(part or "") > MAX_SENTENCE for token in tokens for part in token):
            raise QueryError(f"a token may have {MAX_SENTENCE:,} characters; split the longer one")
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
        found = as_tagged(Context(self._analyser.given(tokens, spans)), first, stop - 1)
        return joined, found, tokens[first] if stop == first + 1 else Token("")


def as_tagged(context: Context, first: int, last: int) -> Occurrence:
    tags = context.sentence.tags
    head = first if tags[first].startswith("V") and not tags[last].startswith("N") else last
    lemma = " ".join(context.sentence.lemmas[first : last + 1])
    return Occurrence(lemma, POS_OF_TAG.get(tags[head], "n"), tags[head], context, first, last)
