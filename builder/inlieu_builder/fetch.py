"""Where the publishers keep the dumps and data sets, and getting them into the source folder."""

import os
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tqdm import tqdm

from inlieu.archives import members
from inlieu.download import Transfer, check_digest
from inlieu.errors import DataError
from inlieu.files import replacing
from inlieu_builder.sources import SOURCES


class Download(NamedTuple):
    url: str
    megabytes: int
    sha256: str | None = None  # None where the file changes, or we could not check it
    unpack: tuple[str, ...] = ()  # of an archive: patterns of the file names to take from it

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    @property
    def wants_contact(self) -> bool:
        return self.url.startswith(_WIKIMEDIA)

    def wants(self, member: PurePosixPath) -> bool:
        return any(fnmatch(member.name, pattern) for pattern in self.unpack)


_CATVAR = "nizarhabash1/catvar/849925e11458ee59c77175759a21d023698d2255"
_COINCO = "https://www.ims.uni-stuttgart.de/documents/ressourcen/korpora/coinco"
_COINCO_FILES = {
    "coinco.xml.gz": "c845a2717a043a9bb485cbdb2d4cacd69c0a054571aef914fd0e1f487421282a",
    "devset-tokenIDs.txt": "f6d31675564bb538f54668eb7834dd73a3b0c1dfa530e01c815d6ee773ea0e31",
    "testset-tokenIDs.txt": "8a824e57313e2f5ba8ede3e904969a88eb9384d351f22a9ad5607d4ec3b43bf8",
}
_GITHUB = "https://raw.githubusercontent.com"
_LS07 = "http://www.dianamccarthy.co.uk/files/task10data.tar.gz"
_LS07_SHA256 = "8a2b206a2581b35c02c3b64783fddf019a35a43acdc0a821be8cfa26e4aff245"
_MOBY = "https://www.gutenberg.org/files/3202/files/mthesaur.txt"
_MOBY_SHA256 = "7c9742b1ed94435a893c0719b426725edb8a5242f8c526a75461bd6cee2dfd32"
_OEWN = "https://en-word.net/static/english-wordnet-2025.xml.gz"
_OEWN_SHA256 = "9ca6d1dcb75f822fdd66617f7d9da48142ace38dd544d6ad5e2feca1674ad3fe"
_OMEGAWIKI = "https://huggingface.co/datasets/n7shi/OmegaWiki/resolve/main"
_OMW = "omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25"
_SEMCOR = "https://web.eecs.umich.edu/~mihalcea/downloads/semcor/semcor3.0.tar.gz"
_SWORDS = f"{_GITHUB}/p-lambda/swords/main/assets/parsed"
_WIKIMEDIA = "https://dumps.wikimedia.org"
_WIKIPEDIA = f"{_WIKIMEDIA}/enwiki/latest/enwiki-latest-pages-articles.xml.bz2"
_WSD = "http://lcl.uniroma1.it/wsdeval/data/WSD_Unified_Evaluation_Datasets.zip"

DOWNLOADS = {
    "wordnet": [],  # the build gets it from the package index
    "inlieu": [],  # our thesaurus comes with the builder
    "wiktionary": [Download("https://kaikki.org/dictionary/raw-wiktextract-data.jsonl.gz", 3000)],
    "catvar": [Download(f"{_GITHUB}/{_CATVAR}/catvar21.signed", 1)],
    "omegawiki": [Download(f"{_OMEGAWIKI}/omegawiki-lexical-20230530.sql.gz", 40)],
    "moby": [Download(_MOBY, 25, _MOBY_SHA256)],
    "omw": [Download(f"{_GITHUB}/{_OMW}/wns/wikt/wn-wikt-eng.tab", 2)],
    "wikipedia": [Download(_WIKIPEDIA, 24_000)],
    "wikidata": [
        Download(f"{_WIKIMEDIA}/wikidatawiki/entities/latest-lexemes.json.gz", 600),
        Download(f"{_WIKIMEDIA}/wikidatawiki/entities/latest-all.json.gz", 150_000),
    ],
    "oewn": [Download(_OEWN, 12, _OEWN_SHA256)],
    "ls07": [Download(_LS07, 1, _LS07_SHA256, unpack=("lexsub_*.xml", "gold*"))],
    "swords": [Download(f"{_SWORDS}/swords-v1.1_{split}.json.gz", 3) for split in ("dev", "test")],
    "semcor": [Download(_SEMCOR, 4)],
    "wsd": [Download(_WSD, 1, unpack=("se*.data.xml", "se*.gold.key.txt"))],
    "coinco": [Download(f"{_COINCO}/{name}", 1, sha256) for name, sha256 in _COINCO_FILES.items()],
}
EVALUATION_SETS = ("coinco", "ls07", "swords", "wsd")
_MAGIC = {".gz": b"\x1f\x8b", ".bz2": b"BZh", ".zip": b"PK"}


def missing(names: Iterable[str], folder: Path) -> list[tuple[str, Download]]:
    """What the folder lacks. A dump that the user put there under another name counts."""
    wanted = []
    for name in dict.fromkeys((n in SOURCES and SOURCES[n].folder) or n for n in names):
        if name not in DOWNLOADS:
            raise DataError(
                f"there is nothing called {name!r} to fetch; choose from {', '.join(DOWNLOADS)}"
            )
        wanted += [(name, file) for file in DOWNLOADS[name] if _lacks(name, file, folder / name)]
    return wanted


def _lacks(name: str, file: Download, place: Path) -> bool:
    path = place / file.name
    if path.is_file() and not file.unpack:
        return not _is_data(path, path.suffix)
    if _partial(path).exists():
        return True
    if name in SOURCES and SOURCES[name].files(place):
        return False
    return not all(any(place.rglob(pattern)) for pattern in file.unpack or [file.name])


def _is_data(path: Path, suffix: str) -> bool:
    """Servers send their apologies with status 200 too. None of our files opens as markup does."""
    with path.open("rb") as file:
        head = file.read(1024).removeprefix(b"\xef\xbb\xbf")
    return head.startswith(_MAGIC.get(suffix, b"")) and head.lstrip()[:1] not in (b"", b"<", b"{")


def _partial(path: Path) -> Path:
    return path.with_name(f".{path.name}.part")


def _download(url: str, path: Path, sha256: str | None, contact: str) -> None:
    """A file gets its name only once it is whole. What a broken run got is kept for the next."""
    partial, version = _partial(path), _partial(path).with_suffix(".version")
    path.parent.mkdir(parents=True, exist_ok=True)
    known = version.read_text() if version.exists() and partial.exists() else ""
    resumable = False
    try:
        with partial.open("r+b" if known else "wb") as file:
            had = file.seek(0, os.SEEK_END)
            with tqdm(desc=path.name, initial=had, unit="B", unit_scale=True, disable=None) as bar:
                resumable = True
                Transfer(
                    url, file, contact, known, version.write_text, lambda n: bar.update(n - bar.n)
                ).finish()
                resumable = False
            file.flush()
            os.fsync(file.fileno())
        if not _is_data(partial, path.suffix):
            raise DataError(f"{url} gave something other than the file; look at it in a browser")
        try:
            check_digest(partial, sha256, url)
        except DataError as error:
            raise DataError(f"{error}; if you trust it, put it in {path.parent} yourself") from None
        partial.replace(path)
    finally:
        # Without its version, no later run could tell whether the file has changed meanwhile.
        if not (resumable and version.exists() and version.read_text()):
            partial.unlink(missing_ok=True)
            version.unlink(missing_ok=True)


def fetch(
    name: str, file: Download, folder: Path, mirror: str | None = None, contact: str = ""
) -> None:
    url = f"{mirror.rstrip('/')}/{name}/{file.name}" if mirror else file.url
    path = folder / name / file.name
    _download(url, path, file.sha256, contact)
    if file.unpack:
        try:
            # Its last name alone is used, so that no path in an archive can leave the folder.
            for member, content in members(path, file.wants):
                with replacing(path.with_name(member.name)) as unpacked:
                    unpacked.write(content)
        finally:
            path.unlink()
