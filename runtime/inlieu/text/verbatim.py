"""The parts of a text that are not prose, and so stay as they are when all its words are asked for."""

import re
from collections.abc import Iterable, Iterator

from inlieu.text.sentence import Occurrence

# Each alternative stops at the next opening mark or takes the rest of the text, so time stays linear.
_VERBATIM = re.compile(
    r"""
      (?P<fence>```|~~~) (?s:.*?) (?:(?P=fence)|\Z)
    | <(?P<element>(?i:code|pre|kbd|samp|var|tt|script|style|math))\b[^<>]*>
      (?s:.*?) (?:</(?i:(?P=element))\s*>|\Z)
    | <!-- (?s:.*?) (?:-->|\Z)
    | `[^`\n]+`
    | <[^<>\s\d=-][^<>]*>                       # a tag with attributes, <first name>, <%= x %>
    | \{(?:[^{}]++|\{[^{}]*+\})*+\}             # {first name}, {{ user }}, {% if %}, ICU's messages
    | \]\([^()\n]*\) | \]\[[^][\n]*\]           # where a link leads; its visible text is prose
    | \[[^][\n]{1,60}\](?![([])                 # [place], [PERSON]
    | [%$\\(]\([^()\n]*\)                       # %(customer)s, $(command), ((name))
    | (?<![\w~])[:%&~|«【][\w+-]+               # a word on a sigil: :smile:, %name%, *|merge|*
    | \b(?:
        \w++\([^()\s]{2,}\)                     # a call, but not "car(s)"
      | \w++(?:\ (?:-|@-@)\ \w+)+               # a compound that a tokeniser took apart
      | (?i:\w+n\W{1,2}t|let\W{1,2}s|gon\ na|wan\ na|got\ ta)\b  # whatever became of the apostrophe
    )
    """,
    re.VERBOSE,
)


def in_prose(text: str, found: Iterable[Occurrence]) -> Iterator[Occurrence]:
    """Those of a text's targets, which come in order, that touch nothing verbatim."""
    spans = (match.span() for match in _VERBATIM.finditer(text))
    start = end = 0
    for target in found:
        own = target.context.sentence.spans
        while end <= own[target.first][0]:
            start, end = next(spans, (len(text), len(text)))
        if own[target.last][1] <= start:
            yield target
