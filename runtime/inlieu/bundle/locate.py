"""Finding the bundle to use."""

import os
from importlib.util import find_spec
from pathlib import Path

from inlieu.errors import BundleError
from inlieu.files import StrPath, user_folder

WHEEL_PACKAGE = "inlieu_bundle"
FILE_NAME = "en.inlieu"


def installed_path() -> Path:
    """Where `inlieu install` puts a bundle. No build writes here."""
    return user_folder() / "installed" / FILE_NAME


def built_path() -> Path:
    """Where a default build puts its bundle."""
    return user_folder() / FILE_NAME


def find_bundle(given: StrPath | None = None) -> Path:
    """The argument, else INLIEU_BUNDLE, else a bundle wheel, else the user's own."""
    if path := given or os.environ.get("INLIEU_BUNDLE"):
        return Path(path)
    if (wheel := find_spec(WHEEL_PACKAGE)) and wheel.origin:
        return Path(wheel.origin).with_name(FILE_NAME)
    for candidate in installed_path(), built_path():
        if os.path.exists(candidate):
            return candidate
    raise BundleError(
        "no bundle found; make one with `inlieu build` or `make artifacts`, "
        "or name one with --bundle or INLIEU_BUNDLE"
    )
