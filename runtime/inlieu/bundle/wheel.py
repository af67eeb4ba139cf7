"""A bundle as a wheel, which pip unpacks where `inlieu.load()` finds it."""

import hashlib
import re
import zipfile
from base64 import urlsafe_b64encode
from pathlib import Path

from inlieu import __version__
from inlieu.bundle.container import Bundle
from inlieu.bundle.locate import FILE_NAME, WHEEL_PACKAGE
from inlieu.files import replacing


def pack(bundle: Bundle, folder: Path) -> Path:
    """All such wheels have one name, so that one replaces another. The version says which it is."""
    bundle.verify()
    label = re.sub(r"[^a-z0-9]+", ".", Path(bundle.path).stem.lower()).strip(".") or "bundle"
    version = f"{__version__}+{label}.x{bundle.checksum:08x}"
    info = f"{WHEEL_PACKAGE}-{version}.dist-info"
    metadata = (
        f"Metadata-Version: 2.4\nName: {WHEEL_PACKAGE}\nVersion: {version}\nLicense-File: NOTICE\n"
    )
    files = {
        f"{WHEEL_PACKAGE}/__init__.py": b"",
        f"{WHEEL_PACKAGE}/{FILE_NAME}": Path(bundle.path).read_bytes(),
        f"{info}/METADATA": metadata.encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nGenerator: inlieu\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/licenses/NOTICE": bytes(bundle["notice"]),
    }
    rows = [
        f"{name},sha256={urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')},{len(data)}\n"
        for name, data in files.items()
    ]
    files[f"{info}/RECORD"] = "".join([*rows, f"{info}/RECORD,,\n"]).encode()
    path = folder / f"{WHEEL_PACKAGE}-{version}-py3-none-any.whl"
    with replacing(path) as file, zipfile.ZipFile(file, "w") as wheel:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)  # with no time, so that a bundle always packs the same
            member.external_attr = 0o100644 << 16
            wheel.writestr(member, data, zipfile.ZIP_DEFLATED)
    return path
