"""What keeps a server on this machine from being used by a web page from elsewhere."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


class Guard:
    """Checks the Host, against DNS rebinding, and refuses what another site's page sends."""

    def __init__(self, app: ASGIApp, loopback: bool) -> None:
        self._app, self._loopback = app, loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        reason = self._refusal(Headers(scope=scope), scope["path"])
        app = JSONResponse({"error": reason}, 403) if reason else self._app
        await app(scope, receive, marked)

    def _refusal(self, headers: Headers, path: str) -> str:
        host = headers.get("host", "")
        try:
            name = urlsplit(f"//{host}").hostname
            origin = urlsplit(headers.get("origin", f"//{host}")).netloc
        except ValueError:
            return "the Host or Origin is malformed"
        if self._loopback and (not is_loopback(name) or "@" in host):
            return "this server answers only to localhost; start it with --host to serve others"
        foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if origin != host or (foreign and path.startswith("/api/")):
            return "pages from other sites may not use this server"
        return ""


async def body(request: Request, limit: int) -> bytes:
    """Refused on its declared length if it has one, and otherwise as soon as it passes the limit."""
    too_large = HTTPException(413, f"the body is over {limit >> 20} MB", {"Connection": "close"})
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    received = bytearray()
    try:
        async for piece in request.stream():
            received += piece
            if len(received) > limit:
                raise too_large
    except ClientDisconnect:
        raise HTTPException(400, "the body broke off; send it again") from None
    return bytes(received)
