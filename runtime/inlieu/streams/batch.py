"""`inlieu batch`: a JSON object in, the same object with its answers out."""

from contextlib import suppress
from typing import Any

from inlieu import shapes
from inlieu.errors import DataError, QueryError
from inlieu.lexicon import Lexicon
from inlieu.streams.lines import json_object
from inlieu.streams.objects import extended
from inlieu.streams.parallel import Job

ANSWERS = ("substitutes", "senses", "error")
_TYPES = {
    "text": str,
    "target": str,
    "start": int,
    "end": int,
    "nth": int,
    "pos": str,
    "lemma": str,
    "candidates": list,
}
_TYPE_NAMES = {str: "a string", int: "a whole number", list: "a list of strings"}


def answer(
    lexicon: Lexicon,
    request: dict[str, Any],
    k: int = 10,
    method: str | None = None,
    context: int | None = None,
    safe: bool = True,
    explain: bool = False,
) -> dict[str, Any]:
    """The fields that a request gains. A field that is null counts as absent."""
    given = {name: request[name] for name in _TYPES if request.get(name) is not None}
    for name, value in given.items():
        if type(value) is not _TYPES[name]:
            raise QueryError(f'"{name}" must be {_TYPE_NAMES[_TYPES[name]]}')
        if type(value) is int and abs(value) > shapes.MAX_COUNT:
            raise QueryError(f'"{name}" must be at most {shapes.MAX_COUNT:,}')
    where = (
        (given["start"], given["end"]) if {"start", "end"} <= given.keys() else given.get("target")
    )
    if "text" not in given or where is None:
        raise QueryError('expected "text" with "target", or with "start" and "end"')
    how: dict[str, Any] = {name: given[name] for name in ("pos", "lemma", "nth") if name in given}
    how |= {"method": method, "context": context}
    if "candidates" in given:
        substitutes = lexicon.rank(given["text"], where, given["candidates"], **how)
    else:
        substitutes = lexicon.suggest(given["text"], where, k=k, safe=safe, **how)
    return {
        "substitutes": [shapes.substitute(substitute, explain) for substitute in substitutes],
        "senses": [
            shapes.sense(s, explain) for s in lexicon.disambiguate(given["text"], where, **how)
        ],
    }


class Batch(Job):
    def __init__(self, lexicon: Lexicon, **how: Any) -> None:
        self._lexicon, self._how = lexicon, how

    def answer(self, content: str) -> str:
        if content.isspace():
            return "\n"
        request = json_object(content)
        if clash := next((name for name in ANSWERS if name in request), None):
            raise DataError(f'it has "{clash}" of its own, which an answer may have too; rename it')
        return extended(content.strip(), answer(self._lexicon, request, **self._how)) + "\n"

    def refusal(self, content: str, error: str) -> str:
        """A row's own "error" is not overwritten, so then ours is only reported."""
        with suppress(DataError):
            line = content.strip()
            return (
                line if "error" in json_object(line) else extended(line, {"error": error})
            ) + "\n"
        return shapes.dumps({"error": error}) + "\n"
