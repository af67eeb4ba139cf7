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
    | <[^<>\s\d=-][^<>]*>                         # a tag with attributes, <first name>, <%= x %>
    | \{\{[^{}]*\}\} | \{[^{}]*\}                 # {first name}, {% if error %}, ${user}
    | \]\([^()\n]*\) | \]\[[^][\n]*\]             # where a link leads; its visible text is prose
    | \[[^][\n]{1,60}\](?![([])                   # [place], [PERSON]
    | %\([^()\n]*\)\w | %\w+% | \$\([^()\n]*\)    # %(customer)s, %name%, $(command)
    | (?<![\w:]):[\w+-]+: | (?<!\w)\*\|\w+\|\*    # :smile:, *|merge|*
    | \b\w+(?:\ (?:-|@-@)\ \w+)+                  # a compound that a tokeniser took apart
    | \b(?i:\w+n\ t|gon\ na|wan\ na|got\ ta)\b    # a contraction that lost its apostrophe
    """,
    re.VERBOSE,
)
_MARKS = re.compile(r"[`~<{[%$:|]| (?:@?-@? |(?i:t|[nt]a)\b)")  # most texts have none


def in_prose(text: str, found: Iterable[Occurrence]) -> Iterator[Occurrence]:
    """Those of a text's targets, which come in order, that touch nothing verbatim."""
    if not _MARKS.search(text):
        yield from found
        return
    spans = (match.span() for match in _VERBATIM.finditer(text))
    start = end = 0
    for target in found:
        own = target.context.sentence.spans
        while end <= own[target.first][0]:
            start, end = next(spans, (len(text), len(text)))
        if own[target.last][1] <= start:
            yield target
