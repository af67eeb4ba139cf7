"""Putting a bundle where `inlieu.load()` finds it."""

import shutil
from pathlib import Path

from inlieu.bundle.container import Bundle
from inlieu.bundle.locate import installed_path
from inlieu.files import replacing

SCHEMES = ("http://", "https://")


def install(source: str, sha256: str | None = None) -> Path:
    """Copy or download a bundle. The one installed before stays until the new one is verified."""
    from inlieu.download import check_digest, download

    with replacing(installed_path()) as file:
        if source.lower().startswith(SCHEMES):
            download(source, file)
        else:
            Bundle.open(source)  # what is no bundle at all is not worth copying
            with open(source, "rb") as original:
                shutil.copyfileobj(original, file)
        file.flush()
        check_digest(Path(file.name), sha256, source)
        # Read, since on Windows a mapped file could not be renamed
        Bundle(Path(file.name).read_bytes(), source).verify()
    return installed_path()
