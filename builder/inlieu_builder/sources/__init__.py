"""The sources. A new one is a reader that yields `records`, and a line in this table."""

from collections.abc import Iterator
from fnmatch import fnmatch
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from inlieu.errors import DataError
from inlieu_builder.records import Record


class Source(NamedTuple):
    title: str
    readers: dict[str, str]  # file name pattern -> module with a `read(path)`
    licence: str  # an SPDX identifier
    attribution: str
    origin: str = ""  # the source whose content this one repackages
    folder: str = ""  # where its files are, if they are another source's

    def files(self, folder: Path) -> list[Path]:
        """What there is to read in the source's subfolder."""
        found = [
            path for path in sorted(folder.rglob("*")) if path.is_file() and self._reader(path)
        ]
        return [path.parent if path.name == "data.noun" else path for path in found]

    def read(self, path: Path) -> Iterator[Record]:
        if not (reader := self._reader(path / "data.noun" if path.is_dir() else path)):
            raise DataError(f"{path} is not named like {self.title}: {', '.join(self.readers)}")
        return import_module(f"{__name__}.{reader}").read(path)

    def _reader(self, path: Path) -> str | None:
        name = path.name.lower()
        matches = (reader for pattern, reader in self.readers.items() if fnmatch(name, pattern))
        return None if name.startswith(".") else next(matches, None)


SOURCES = {
    "wordnet": Source(
        "WordNet",
        {"*.xml*": "lmf"} | dict.fromkeys(["data.noun", "*.zip", "*.tar*", "*.tgz"], "wndb"),
        "WordNet",
        "WordNet, Copyright 2006 by Princeton University",
    ),
    "oewn": Source(
        "Open English WordNet",
        {"*.xml*": "lmf", "data.noun": "wndb", "*.zip": "wndb"},
        "CC-BY-4.0",
        "Open English WordNet, by its community, derived from Princeton University's WordNet",
        origin="wordnet",
    ),
    "inlieu": Source(
        "inlieu's thesaurus",
        {"*": "thesaurus"},
        "MIT",
        "The inlieu thesaurus, model-labelled, by inlieu's authors",
    ),
    "wiktionary": Source(
        "Wiktionary",
        {"*.json*": "wiktextract", "*.xml*": "wiktionary_xml"},
        "CC-BY-SA-4.0",
        "Wiktionary contributors, https://en.wiktionary.org",
    ),
    "omegawiki": Source(
        "OmegaWiki", {"*.sql*": "omegawiki"}, "unconfirmed", "OmegaWiki contributors"
    ),
    "moby": Source(
        "Moby Thesaurus",
        {"words.txt*": "moby", "mthesaur*": "moby", "mobythes*": "moby"},
        "public domain",
        "Moby Thesaurus, Grady Ward",
    ),
    "semcor": Source(
        "SemCor",
        {"semcor*.t*gz": "semcor", "br-a01": "semcor"},
        "WordNet",
        "SemCor 3.0, Princeton University; mapped to WordNet 3.0 by Rada Mihalcea",
    ),
    "omw": Source(
        "Open Multilingual WordNet",
        {"*.tab*": "omw"},
        "CC-BY-SA-4.0",
        "Extended Open Multilingual WordNet, Francis Bond and Ryan Foster (2013), from Wiktionary",
        origin="wiktionary",
    ),
    "wikipedia": Source(
        "Wikipedia",
        {"*.xml*": "wikipedia"},
        "CC-BY-SA-4.0",
        "Wikipedia contributors, https://en.wikipedia.org",
    ),
    "redirects": Source(
        "Wikipedia redirects",
        {"*.xml*": "redirects"},
        "CC-BY-SA-4.0",
        "Wikipedia contributors, https://en.wikipedia.org",
        folder="wikipedia",
    ),
    "wikidata": Source(
        "Wikidata",
        {"*.json*": "wikidata"},
        "CC0-1.0",
        "Wikidata contributors, https://www.wikidata.org",
    ),
    "glossary": Source(
        "a glossary",
        {"*": "glossary"},
        "the builder's own",
        "The glossary of whoever built this bundle",
    ),
    "catvar": Source(
        "CatVar",
        {"catvar*": "catvar", "*.signed*": "catvar"},
        "OSL-1.1",
        "CatVar 2.1, Nizar Habash and Bonnie Dorr (2003), University of Maryland",
    ),
}
