"""Whose work a bundle holds, with the licence texts as their owners distribute them."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import files as package_files
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from inlieu.archives import members
from inlieu.bundle.licences import conditions
from inlieu_builder.recipe import Recipe

MAX_TEXT = 1 << 17  # bytes
# These licences may be passed on by their address, for a source that comes with no text of its own.
ADDRESSES = {
    "Apache-2.0": "https://www.apache.org/licenses/LICENSE-2.0",
    "CC-BY-3.0-US": "https://creativecommons.org/licenses/by/3.0/us/",
    "CC-BY-4.0": "https://creativecommons.org/licenses/by/4.0/",
    "CC-BY-SA-4.0": "https://creativecommons.org/licenses/by-sa/4.0/",
    "CC0-1.0": "https://creativecommons.org/publicdomain/zero/1.0/",
    "OSL-1.1": "https://spdx.org/licenses/OSL-1.1.html",
    "WordNet": "https://wordnet.princeton.edu/license-and-commercial-use",
}
HEADING = "inlieu compiled this bundle from the works below, which it merged, cut and reformatted."
_WORDFREQ = (
    "Frequencies from wordfreq, by Robyn Speer. It draws on the SUBTLEX word lists of Marc Brysbaert "
    "et al. (SUBTLEX-US: Brysbaert and New 2009; SUBTLEX-UK: van Heuven, Mandera, Keuleers and "
    "Brysbaert 2014), which are freely available data; on OpenSubtitles, "
    "http://www.opensubtitles.org/, through OPUS; on Google Books Ngrams, "
    "http://books.google.com/ngrams; and on Wikipedia, ParaCrawl and the Leeds Internet Corpus"
)


class Credit(NamedTuple):
    name: str
    licence: str
    attribution: str
    texts: Sequence[bytes] = ()  # of its licence

    def written(self) -> str:
        texts = (text[:MAX_TEXT].decode("utf-8", "replace") for text in self.texts)
        whole = dict.fromkeys(text.replace("\r", "").strip() for text in texts)
        title = f"== {self.name}: {self.licence} =="
        return "\n\n".join(
            filter(None, [title, self.attribution, ADDRESSES.get(self.licence), *whole])
        )


def ingredients(recipe: Recipe) -> Iterator[Credit]:
    """What goes in besides the sources."""
    by = "Inflections by Brad Jascob, after the SPECIALIST Lexicon"
    yield Credit("lemminflect", "MIT", by, _of_package("lemminflect"))
    by = "CMUdict and a language model, Carnegie Mellon University"
    yield Credit("pocketsphinx", "BSD-2-Clause", by, _of_package("pocketsphinx"))
    by = "The tagger learned from MASC (Ide et al.), SemCor and WordNet"
    yield Credit("masc", "CC-BY-3.0-US", by)
    if recipe.frequencies == "wordfreq":
        yield Credit("wordfreq", "CC-BY-SA-4.0", _WORDFREQ)
    if recipe.ranker:
        by = (
            "Tables made with DistilBERT (Sanh et al.) and all-MiniLM-L6-v2 (Sentence Transformers), "
            "whose model cards put them under the Apache License, Version 2.0. It asks that "
            "recipients get a copy of it"
        )
        yield Credit("models", "Apache-2.0", by)
        yield Credit(
            "coinco", "CC-BY-3.0-US", "The ranker learned from CoInCo (Kremer et al. 2014)"
        )


def _is_licence(path: PurePath) -> bool:
    return path.name.lower().startswith(("licen", "notice", "copying"))


def _of_package(name: str) -> list[bytes]:
    return [file.read_binary() for file in package_files(name) or () if _is_licence(file)]


def _of_dump(path: Path) -> Iterator[bytes]:
    """The licence files beside a dump and in it. NLTK's WordNets also hold other languages'."""
    beside = sorted((path if path.is_dir() else path.parent).iterdir())
    yield from (file.read_bytes() for file in beside if file.is_file() and _is_licence(file))
    if {".zip", ".tar", ".tgz"}.intersection(path.suffixes):
        found = members(path, lambda member: _is_licence(member) and "omw" not in member.parts)
        yield from (text for _, text in found)


def notice(
    sources: list[dict[str, Any]], files: Mapping[str, list[Path]], others: list[Credit]
) -> bytes:
    credits = []
    for source in sources:
        paths = [] if source["name"] == "glossary" else files[source["name"]]
        texts = [text for path in paths for text in _of_dump(path)]
        credits.append(Credit(source["title"], source["licence"], source["attribution"], texts))
    asked = conditions(sources + [other._asdict() for other in others])
    heading = "\n- ".join([f"{HEADING}\n\nTo redistribute it:", "pass on this notice", *asked])
    return "\n\n\n".join([heading, *map(Credit.written, credits + others)]).encode() + b"\n"
