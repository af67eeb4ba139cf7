"""Sentences and tokens, as spans of code points."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

MAX_SENTENCE = 1000  # characters; a longer run is cut at a space, so that time stays linear

LETTER = r"[\w\u00ad\u0300-\u036f]"  # with soft hyphens and combining accents
_CLITIC = r"['’](?:s|re|ve|ll|d|m)\b"
_ABBREVIATION = r"(?:Mr|Mrs|Ms|Dr|Prof|St|Jr|Sr|Gen|Gov|Sen|Rep|Inc|Corp|Co|Ltd|Fig|vs|etc|cf)"

# Addresses, code, markup and placeholders are single tokens, so no word in them is replaced.
_TOKEN = re.compile(
    rf"""
      [A-Za-z]+(?=[ ,;]|\Z)
    | (?:https?://|www\.)[^\s<>"]*[\w/]
    | `[^`\n]{{1,80}}` | </?[A-Za-z][^<>\n]{{0,200}}> | \{{[\w.:!]{{1,40}}\}} | &\#?\w+;
    | (?:[A-Za-z]\.){{2,}} | {_ABBREVIATION}\.
    | (?i:[a-z]+(?=n['’]t\b) | n['’]t\b | (?<=[\w.]){_CLITIC})
    | \d+(?:,\d{{3}})+(?:\.\d+)?
    | (?:(?<![\w.-])(?:[@\#/\\.]|--?(?=[a-z])|\$(?!\d)))?
      {LETTER}+(?:(?:[-‐‑.@/\\:&=]|(?!(?i:{_CLITIC}))['’]){LETTER}+)*(?:\(\))?
    | \.{{2,}} | -{{2,}} | [^\s\ufeff\u200b]
    """,
    re.VERBOSE,
)
_BOUNDARY = re.compile(r"""[.!?…]["'”’)\]]{0,3}(?=\s)|\n(?=[ \t\r]{0,80}[^a-z \t\r])""")
_NO_BOUNDARY = re.compile(rf"(?:\b{_ABBREVIATION}|\b[A-HJ-Z]|\.[A-Za-z])\.\Z")


def token_spans(text: str, start: int, end: int) -> list[Span]:
    return [match.span() for match in _TOKEN.finditer(text, start, end)]


def sentence_spans(text: str, start: int, end: int) -> Iterator[Span]:
    """Spans that cover text[start:end], but for those that would hold only white space."""
    for stop in _boundaries(text, start, end):
        while start < stop:
            cut = stop
            if stop - start > MAX_SENTENCE:
                limit = start + MAX_SENTENCE
                cut = max(text.rfind(space, start, limit) for space in " \t\n") + 1 or limit
            if not text[start:cut].isspace():
                yield start, cut
            start = cut


def _boundaries(text: str, start: int, end: int) -> Iterator[int]:
    for match in _BOUNDARY.finditer(text, start, end):
        if not _NO_BOUNDARY.search(text, max(start, match.end() - 6), match.end()):
            yield match.end()
    yield end


def normalise(form: str) -> str:
    """The spelling under which a form is looked up."""
    if form.isascii():
        return form.lower()
    from unicodedata import normalize

    return normalize("NFKC", form).lower().translate(_PLAIN)


def unaccented(word: str) -> str:
    from unicodedata import normalize

    return re.sub("[\u0300-\u036f]", "", normalize("NFD", word))


_PLAIN = str.maketrans("’‘“”‐", "''\"\"-", "\u00ad")
