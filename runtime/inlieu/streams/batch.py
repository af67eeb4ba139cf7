"""`inlieu batch`: a JSON object in, the same object with its answers out."""

from contextlib import suppress
from typing import Any

from inlieu import shapes
from inlieu.errors import DataError, QueryError
from inlieu.lexicon import Lexicon
from inlieu.streams.lines import json_object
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
        return extended(content, request, answer(self._lexicon, request, **self._how))

    def refusal(self, content: str, error: str) -> str:
        with suppress(DataError):
            return extended(content, json_object(content), {"error": error})
        return shapes.dumps({"error": error}) + "\n"


def extended(line: str, request: dict[str, Any], fields: dict[str, Any]) -> str:
    """The line with more fields. Its own stay as they were written, to the last digit."""
    if request and request.keys().isdisjoint(ANSWERS):
        return f"{line.strip()[:-1]}, {shapes.dumps(fields)[1:]}\n"
    return shapes.dumps({k: v for k, v in request.items() if k not in ANSWERS} | fields) + "\n"
