"""Downloads, for `fetch` and `install`. No query ever imports this."""

import hashlib
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from typing import BinaryIO
from urllib.request import Request, urlopen

from inlieu import __version__
from inlieu.errors import DataError

TIMEOUT = 60  # seconds of silence


def download(url: str, file: BinaryIO, advance: Callable[[int], object] = int) -> None:
    """Write all that is at an address, or raise. `advance` is told the size of each piece."""
    try:
        request = Request(url, headers={"User-Agent": f"inlieu/{__version__}"})
        response = urlopen(request, timeout=TIMEOUT)
    except (OSError, HTTPException, ValueError) as error:
        raise DataError(
            f"cannot download {url}: {error}; check the address and the network"
        ) from None
    with response:
        while True:
            try:
                piece = response.read(1 << 20)
                if not piece and response.length:  # a sized read does not notice a cut-off body
                    raise HTTPException(f"{response.length} bytes are missing")
            except (OSError, HTTPException) as error:
                raise DataError(f"the download of {url} broke off: {error}; try again") from None
            if not piece:
                return
            advance(file.write(piece))


def check_digest(path: Path, sha256: str | None, name: str) -> None:
    if sha256:
        with path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
        if found != sha256.lower():
            raise DataError(f"{name} has the SHA-256 {found}, not {sha256}; it was not kept")
