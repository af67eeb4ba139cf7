"""Noticing fields that count places in a text, which rewording would leave stale."""

import re
from collections.abc import Mapping
from functools import lru_cache

# Words in the names of offsets: of one, of a pair, and of "char index" and its like
_EDGES = {"start", "starts", "begin", "end", "ends", "offset", "offsets"}
_SPANS = set("span spans entity entities ents ner mentions annotations indices range".split())
_SPANS |= {"pos", "position", "positions", "location"}
_PLACES = {"index", "idx", "pos", "position"}
_UNITS = {"char", "character", "token", "word", "target", "answer", "span"}
_OTHER_UNITS = set(
    "time date year month week day hour ms sec seconds frame page line utc tz".split()
)

# Values are searched as they are written, since a cell may hold JSON, Python or NumPy's repr.
_NUMBER = r"""(?:array|[\s\[("'\\])*+(?P<first>\d{1,9})(?:\.0+)?(?:[\s,:-]+(?P<second>\d{1,9}))?"""
_NUMBER += r"""(?=\s*(?:[,;\])}"'\\]|\Z)|\s+\d)"""
_VALUE = re.compile(_NUMBER)
_NESTED = re.compile(r"""["'](?P<name>[\w .-]{1,40})\\*["']\s*:""" + _NUMBER)
_LABEL = r"""\\*["'][^"']{1,40}["']"""
_LABELLED = re.compile(
    rf"[\[(]\s*(?:{_LABEL},\s*(?=\d+,\s*\d+\s*[\])])|(?=\d+,\s*\d+,\s*{_LABEL}))"
    r"(?P<first>\d{1,9}),\s*(?P<second>\d{1,9})"
)


def _has_offsets(name: str, written: str, length: int) -> bool:
    """Whether a field holds, at any depth, a number that could count in a text of this length."""
    named = [(name, _VALUE.match(written))] if _counts(name, True) else []
    if '"' in written or "'" in written:
        named += [(found["name"], found) for found in _NESTED.finditer(written)]
        named += [("span", found) for found in _LABELLED.finditer(written)]
    for key, found in named:
        if found and int(found["first"]) <= length:
            is_span = int(found["first"]) < int(found["second"] or 0) <= length
            if _counts(key, is_span):
                return True
    return False


def stale_field(others: Mapping[str, str], length: int) -> str | None:
    """The first of a row's other fields, each as it is written, that holds offsets or tokens."""
    for name, written in others.items():
        tokens = name.lower() in ("tokens", "words") and written.lstrip().startswith("[")
        if (tokens or _has_offsets(name, written, length)) and not _is_elsewhere(name, others):
            return name
    return None


def _is_elsewhere(name: str, others: Mapping[str, str]) -> bool:
    """SQuAD's answers count in its context, so its questions are free to change."""
    return "answer" in name.lower() and "context" in map(str.lower, others)


@lru_cache(1024)
def _counts(name: str, is_span: bool) -> bool:
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}
    named = words & _EDGES or words == {"from"} or (words & _PLACES and words & _UNITS)
    return bool(named or (is_span and words & _SPANS)) and not words & _OTHER_UNITS
