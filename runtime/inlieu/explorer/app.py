"""The routes. docs/explorer.md describes them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from inlieu import shapes
from inlieu.errors import DataError, InlieuError, QueryError
from inlieu.explorer.guard import Guard, body
from inlieu.explorer.study import Setting, Study
from inlieu.lexicon import Lexicon
from inlieu.methods import METHODS
from inlieu.streams.batch import Batch
from inlieu.streams.lines import json_object

MAX_QUERY = 1 << 20  # bytes
MAX_CORPUS = 32 << 20
STATIC = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def _json(content: object, status: int = 200, headers: Any = None) -> Response:
    text = content if isinstance(content, str) else shapes.dumps(content)
    return Response(text.encode(errors="backslashreplace"), status, headers, "application/json")


def _number(query: QueryParams, name: str, default: int | None = None) -> int | None:
    if not (given := query.get(name)):
        return default
    if not (given.isdecimal() and len(given) <= len(str(shapes.MAX_COUNT))):
        raise QueryError(f"{name} must be a whole number, at most {shapes.MAX_COUNT:,}")
    return int(given)


def _flag(query: QueryParams, name: str, default: bool = False) -> bool:
    if (given := query.get(name, str(default)).lower()) not in ("true", "1", "false", "0"):
        raise QueryError(f"{name} must be true or false")
    return given in ("true", "1")


def _setting(query: QueryParams) -> Setting:
    without = tuple(sorted(query.getlist("without")))
    return Setting(query.get("method"), _number(query, "context"), _flag(query, "catvar"), without)


class Api:
    """Each public method answers one route, from its query string and its body."""

    def __init__(self, lexicon: Lexicon, corpus: str | None) -> None:
        self._lexicon = lexicon
        self._open = Study.of_path(lexicon, corpus) if corpus else None

    def suggest(self, query: QueryParams, data: bytes) -> Response:
        how = {
            "k": _number(query, "k", 10),
            "method": query.get("method"),
            "context": _number(query, "context"),
        }
        job = Batch(
            self._lexicon, safe=_flag(query, "safe", True), explain=_flag(query, "explain"), **how
        )
        line = data.decode("utf-8-sig", "surrogateescape").strip()
        try:
            return _json(job.answer(line))
        except (QueryError, DataError) as error:
            refusal = job.refusal(line, str(error))
            # A request with an "error" of its own comes back unchanged, which would not say why.
            return _json({"error": str(error)} if refusal.strip() == line else refusal, 400)

    def targets(self, query: QueryParams, data: bytes) -> object:
        text: Any = json_object(data.decode("utf-8-sig", "surrogateescape")).get("text")
        return {
            "targets": [
                found.as_target(text)._asdict() for found in self._lexicon.occurrences(text, 1)
            ]
        }

    def senses(self, query: QueryParams, data: bytes) -> object:
        found = self._lexicon.senses(query.get("word", ""), query.get("pos") or None)
        return {"senses": [shapes.sense(sense, explain=True) for sense in found]}

    def bundle(self, query: QueryParams, data: bytes) -> object:
        bundle = self._lexicon.bundle
        return {
            "name": Path(bundle.path).name,
            "size": bundle.size,
            "default": self._lexicon.default_method,
            "methods": [name for name, (_, section) in METHODS.items() if section in bundle],
            **{key: bundle.manifest[key] for key in ("sources", "counts")},
        }

    def _study(self) -> Study:
        """The file last opened, or else that of the source folder."""
        if self._open is None:
            with suppress(DataError):
                self._open = Study.of_path(self._lexicon, None)
        if self._open is None:
            raise HTTPException(404, "no CoInCo file is open")
        return self._open

    def upload(self, query: QueryParams, data: bytes) -> object:
        self._open = Study.of_upload(
            self._lexicon, data, self._open.training if self._open else None
        )
        return self._open.outline()

    def split(self, query: QueryParams, data: bytes) -> object:
        self._study().training = set(data.decode("utf-8-sig", "replace").split())
        return self._study().outline()

    def outline(self, query: QueryParams, data: bytes) -> object:
        return self._study().outline()

    def run(self, query: QueryParams, data: bytes) -> object:
        return self._study().run(_setting(query))

    def target(self, query: QueryParams, data: bytes) -> object:
        return self._study().target(_setting(query), query.get("id", ""))

    def enriched(self, query: QueryParams, data: bytes) -> Response:
        saved = {"Content-Disposition": 'attachment; filename="coinco-enriched.xml"'}
        return Response(self._study().enriched(_setting(query)), 200, saved, "application/xml")


def _route(
    verb: str, path: str, answer: Callable[[QueryParams, bytes], object], limit: int = MAX_QUERY
) -> Route:
    def respond(query: QueryParams, data: bytes) -> Response:
        result = answer(query, data)
        return result if isinstance(result, Response) else _json(result)

    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(respond, request.query_params, await body(request, limit))

    return Route(path, endpoint, methods=[verb])


def _static(path: str, file: Path) -> Route:
    """Each file has a route of its own and is read now, so no request ever names a path."""
    content = file.read_bytes()
    return _route("GET", path, lambda *_: Response(content, media_type=_TYPES[file.suffix]))


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code, error.headers)
    return _json({"error": str(error)}, 400)


def explorer(lexicon: Lexicon, corpus: str | None = None, loopback: bool = True) -> ASGIApp:
    api = Api(lexicon, corpus)
    routes = [
        _route("POST", "/api/suggest", api.suggest),
        _route("POST", "/api/targets", api.targets),
        _route("GET", "/api/senses", api.senses),
        _route("GET", "/api/bundle", api.bundle),
        _route("GET", "/api/coinco", api.outline),
        _route("PUT", "/api/coinco", api.upload, MAX_CORPUS),
        _route("PUT", "/api/coinco/training", api.split),
        _route("GET", "/api/coinco/run", api.run),
        _route("GET", "/api/coinco/target", api.target),
        _route("GET", "/api/coinco/enriched.xml", api.enriched),
        _static("/", STATIC / "index.html"),
        *(_static(f"/{file.name}", file) for file in STATIC.iterdir() if file.suffix in _TYPES),
    ]
    handlers = {HTTPException: _refusal, InlieuError: _refusal}
    return Guard(Starlette(routes=routes, exception_handlers=handlers), loopback)
