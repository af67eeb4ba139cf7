"""Whose work a bundle holds, with the licence texts as their owners distribute them."""

import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import files as package_files
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from inlieu_builder.recipe import Recipe

MAX_TEXT = 1 << 17  # bytes
# These licences may be passed on by their address, for a source that comes with no text of its own.
ADDRESSES = {
    "CC-BY-3.0-US": "https://creativecommons.org/licenses/by/3.0/us/",
    "CC-BY-4.0": "https://creativecommons.org/licenses/by/4.0/",
    "CC-BY-SA-4.0": "https://creativecommons.org/licenses/by-sa/4.0/",
    "CC0-1.0": "https://creativecommons.org/publicdomain/zero/1.0/",
    "OSL-1.1": "https://spdx.org/licenses/OSL-1.1.html",
    "WordNet": "https://wordnet.princeton.edu/license-and-commercial-use",
}


class Ingredient(NamedTuple):
    name: str
    licence: str
    attribution: str
    package: str = ""  # whose licence files hold the text


def ingredients(recipe: Recipe) -> list[Ingredient]:
    """What goes in besides the sources."""
    found = [
        Ingredient(
            "lemminflect",
            "MIT",
            "Inflections by Brad Jascob, after the SPECIALIST Lexicon",
            "lemminflect",
        ),
        Ingredient(
            "pocketsphinx",
            "BSD-2-Clause",
            "CMUdict and a language model, Carnegie Mellon University",
            "pocketsphinx",
        ),
        Ingredient(
            "badwords-py", "CC-BY-4.0", "Offensive words by FlacSy and contributors", "badwords-py"
        ),
        Ingredient(
            "masc", "CC-BY-3.0-US", "The tagger learned from MASC (Ide et al.), SemCor and WordNet"
        ),
    ]
    if recipe.frequencies == "wordfreq":
        found.append(
            Ingredient("wordfreq", "CC-BY-SA-4.0", "Frequencies from wordfreq, by Robyn Speer")
        )
    if recipe.ranker:
        # The models' own repositories name the licence; the hub's client carries its text.
        models = (
            "Tables made with DistilBERT (Sanh et al.) and all-MiniLM-L6-v2 (Sentence Transformers)"
        )
        found.append(Ingredient("models", "Apache-2.0", models, "huggingface-hub"))
        found.append(
            Ingredient(
                "coinco", "CC-BY-3.0-US", "The ranker learned from CoInCo (Kremer et al. 2014)"
            )
        )
    return found


def _is_licence(name: str) -> bool:
    return PurePath(name).name.lower().startswith(("licen", "notice", "copying"))


def _texts(path: Path) -> Iterator[bytes]:
    """The licence files beside a dump, or the first one in it that is not a part's."""
    beside = path if path.is_dir() else path.parent
    yield from (
        file.read_bytes()
        for file in sorted(beside.iterdir())
        if file.is_file() and _is_licence(file.name)
    )
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            yield from (
                archive.open(name).read(MAX_TEXT)
                for name in archive.namelist()
                if _is_licence(name)
            )
    elif ".tar" in path.suffixes or path.suffix == ".tgz":
        with tarfile.open(path) as tar:
            texts = (
                tar.extractfile(m)
                for m in tar
                if m.isfile() and _is_licence(m.name) and "/omw/" not in m.name
            )
            yield from (text.read(MAX_TEXT) for text in islice(texts, 1) if text)


def notice(
    sources: list[dict[str, Any]], files: Mapping[str, list[Path]], others: list[Ingredient]
) -> bytes:
    def part(name: str, licence: str, attribution: str, texts: list[bytes]) -> str:
        whole = dict.fromkeys(
            text[:MAX_TEXT].decode("utf-8", "replace").replace("\r", "").strip() for text in texts
        )
        return "\n\n".join(
            [
                f"== {name}: {licence} ==",
                attribution,
                *filter(None, [ADDRESSES.get(licence), *whole]),
            ]
        )

    parts = [
        "This bundle was compiled by inlieu from the works below, which it has merged, cut and reformatted."
    ]
    for source in sources:
        paths = [] if source["name"] == "glossary" else files[source["name"]]
        parts.append(
            part(
                source["title"],
                source["licence"],
                source["attribution"],
                [t for p in paths for t in _texts(p)],
            )
        )
    for name, licence, attribution, package in others:
        listed = (package_files(package) or []) if package else []
        parts.append(
            part(
                name, licence, attribution, [f.read_binary() for f in listed if _is_licence(f.name)]
            )
        )
    return "\n\n\n".join(parts).encode() + b"\n"
