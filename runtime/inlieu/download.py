"""Downloads, for `fetch` and `install`. No query ever imports this."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException, InvalidURL
from pathlib import Path
from ssl import SSLError
from typing import Any, BinaryIO
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from inlieu import __version__
from inlieu.errors import DataError

TIMEOUT = 60  # seconds of silence
PAUSES = 0, 1, 4  # seconds before each further try, counted from the last one that gained ground
# Not every OSError: a full disk is no fault of the network's.
_NETWORK = URLError, HTTPException, ConnectionError, TimeoutError, SSLError
_PASSING = 408, 416, 429, 500, 502, 503, 504  # statuses that another try may not meet


@dataclass
class Transfer:
    """It goes on from the end of `file`, unless the server's copy is no longer `version`."""

    url: str
    file: BinaryIO
    contact: str = ""  # how the publisher can reach the user
    version: str = ""  # an ETag or a date
    on_version: Callable[[str], object] = str
    on_progress: Callable[[int], object] = int  # is told how many bytes the file has

    def finish(self) -> None:
        """Write all that is at the address, or raise."""
        pauses, furthest = iter(PAUSES), self.file.tell()
        while True:
            try:
                return self._try()
            except (*_NETWORK, ValueError) as error:
                if self.file.tell() > furthest:
                    pauses, furthest = iter(PAUSES), self.file.tell()
                status = getattr(error, "code", None)
                unreached = isinstance(error, URLError | InvalidURL | ValueError) and not furthest
                if status not in _PASSING and (status or unreached):
                    raise DataError(
                        f"cannot download {self.url}: {error}; check the address and the network"
                    ) from None
                if (pause := next(pauses, None)) is None:
                    raise DataError(
                        f"the download of {self.url} broke off: {error}; try again"
                    ) from None
                asked = error.headers.get("Retry-After", "") if isinstance(error, HTTPError) else ""
                time.sleep(min(int(asked), TIMEOUT) if asked.isdecimal() else pause)
                if status == 416:  # we hold more than the server does
                    self._restart()

    def _try(self) -> None:
        contact = f" ({self.contact})" if self.contact else ""
        headers = {"User-Agent": f"inlieu/{__version__}{contact}"}
        if start := self.file.tell():
            headers["Range"] = f"bytes={start}-"
            headers |= {"If-Range": self.version} if self.version else {}
        with urlopen(Request(self.url, headers=headers), timeout=TIMEOUT) as response:
            # Before anything is written, so that a login page does not cost what we have
            if response.headers.get_content_type() == "text/html":
                raise DataError(
                    f"{self.url} gave a web page, not the file; see what it says in a browser"
                )
            if response.status != 206:
                self._restart()
                self.version = _version(response.headers)
                self.on_version(self.version)
            elif not response.headers.get("Content-Range", "").startswith(f"bytes {start}-"):
                self._restart()
                raise HTTPException("the server sent another part than we asked for")
            while piece := response.read(1 << 20):
                self.file.write(piece)
                self.on_progress(self.file.tell())
            if response.length:  # a sized read does not notice a cut-off body
                raise HTTPException(f"{response.length} bytes are missing")

    def _restart(self) -> None:
        self.file.seek(0)
        self.file.truncate()


def _version(headers: Any) -> str:
    tag = headers.get("ETag", "")
    return (
        tag if tag.startswith('"') else headers.get("Last-Modified", "")
    )  # a weak tag will not do


def download(url: str, file: BinaryIO) -> None:
    Transfer(url, file).finish()


def check_digest(path: Path, sha256: str | None, name: str) -> None:
    if sha256:
        with path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
        if found != sha256.lower():
            raise DataError(f"{name} has the SHA-256 {found}, not {sha256}; it was not kept")
