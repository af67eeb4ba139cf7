"""Changing a JSON object in its line, so that its other fields stay as written, to the last digit."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from inlieu import shapes
from inlieu.results import Edit

_decode = json.JSONDecoder().raw_decode
_NAME = re.compile(r'\s*[{,]\s*("(?:[^"\\]|\\.)*")\s*:\s*')


class Field(NamedTuple):
    """A field whose value is written at start..end of its line."""

    name: str
    value: Any
    start: int
    end: int

    def edit(self, line: str, text: str) -> Edit:
        """Another value for it. One that was written in ASCII, with escapes, stays so."""
        escaped = line[self.start : self.end].isascii()
        return Edit(self.start, self.end, json.dumps(text, ensure_ascii=escaped))


def fields(line: str) -> Iterator[Field]:
    """Those of a line that is known to be a JSON object."""
    end = 0
    while name := _NAME.match(line, end):
        value, end = _decode(line, name.end())
        yield Field(_decode(name[1])[0], value, name.end(), end)


def extended(line: str, more: Mapping[str, Any]) -> str:
    """The line with more fields."""
    own, _, end = line.rpartition("}")
    comma = "" if own.rstrip().endswith("{") else ", "
    return own + comma + shapes.dumps(more)[1:] + end
