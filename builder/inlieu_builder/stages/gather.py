"""Read the recipe's sources into memory, and note what each one gave."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inlieu.errors import DataError
from inlieu.text.tokens import normalise
from inlieu_builder import packaged
from inlieu_builder.frequency import zipf
from inlieu_builder.recipe import Recipe
from inlieu_builder.records import Cluster, Inflection, Record, Sense, TaggedSentence, WordList
from inlieu_builder.sources import SOURCES

THESAURUS = packaged.DATA / "thesaurus"
_COUNTED = {
    Sense: "senses",
    WordList: "word lists",
    Inflection: "inflections",
    Cluster: "clusters",
    TaggedSentence: "sentences",
}


@dataclass
class Gathered:
    """A source is known by its bit: 1 for the backbone, then 2, 4 and so on."""

    sources: list[dict[str, Any]] = field(default_factory=list)  # as the manifest lists them
    senses: list[tuple[int, Sense]] = field(default_factory=list)
    lists: list[tuple[int, WordList]] = field(default_factory=list)
    inflections: list[Inflection] = field(default_factory=list)
    clusters: list[Cluster] = field(default_factory=list)
    tagged: list[TaggedSentence] = field(default_factory=list)

    def bit(self, name: str) -> int:
        return sum(
            1 << place for place, source in enumerate(self.sources) if source["name"] == name
        )


def find_sources(recipe: Recipe, folder: Path) -> dict[str, list[Path]]:
    """The files of each source that is there."""
    found = {}
    for name in recipe.sources:
        place = folder / (SOURCES[name].folder or name)
        files = [THESAURUS] if name == "inlieu" else SOURCES[name].files(place)
        if not files and any(_strays(place)):
            patterns = ", ".join(SOURCES[name].readers)
            raise DataError(f"{place} holds no file named like {patterns}; rename the dump")
        if name == "wordnet":
            if len(files) > 1:
                raise DataError(f"{place} holds {len(files)} wordnets; keep one of them")
            files = files or [packaged.wordnet_archive()]
        if files:
            found[name] = files
    if not found.keys() - {"inlieu"}:
        raise DataError(f"{folder} holds none of the recipe's sources; `inlieu fetch` gets them")
    return found


def _strays(folder: Path) -> Iterator[Path]:
    notes = (".", "readme", "licen")
    return (p for p in folder.rglob("*") if p.is_file() and not p.name.lower().startswith(notes))


def gather(files: Mapping[str, list[Path]], min_zipf: float) -> Gathered:
    gathered = Gathered()
    backbone: set[str] = set()

    def wanted(word: str) -> bool:
        return not min_zipf or normalise(word) in backbone or zipf(word) >= min_zipf

    for place, (name, paths) in enumerate(files.items()):
        source, bit = SOURCES[name], 1 << place
        counts: Counter[str] = Counter()
        for record in (record for path in paths for record in source.read(path)):
            counts[_COUNTED[type(record)]] += 1
            if place == 0 and isinstance(record, Sense):
                backbone.update(normalise(lemma.word) for lemma in record.lemmas)
            elif (
                name not in ("glossary", "inlieu")
                and place
                and not any(map(wanted, _headwords(record)))
            ):
                continue
            _keep(gathered, bit, record)
        if not counts:
            raise DataError(f"{paths[0]} holds no English entry; is it {source.title}?")
        gathered.sources.append(
            {
                "name": name,
                "origin": source.origin or name,
                "title": source.title,
                "version": ", ".join(path.name for path in paths),
                "sha256": digest(paths),
                "counts": dict(counts),
                "licence": source.licence,
                "attribution": source.attribution,
            }
        )
    return gathered


def tagged_text(files: Mapping[str, list[Path]]) -> list[TaggedSentence]:
    records = (
        record for path in files.get("semcor", ()) for record in SOURCES["semcor"].read(path)
    )
    return [record for record in records if isinstance(record, TaggedSentence)]


def _headwords(record: Record) -> Iterable[str]:
    if isinstance(record, Sense):
        return (lemma.word for lemma in record.lemmas)
    if isinstance(record, TaggedSentence):
        return record.forms
    return (word for word, _ in record.words) if isinstance(record, Cluster) else (record.lemma,)


def _keep(gathered: Gathered, bit: int, record: Record) -> None:
    match record:
        case Sense():
            gathered.senses.append((bit, record))
        case WordList():
            gathered.lists.append((bit, record))
        case Inflection():
            gathered.inflections.append(record)
        case TaggedSentence():
            gathered.tagged.append(record)
        case Cluster():
            gathered.clusters.append(record)


def digest(paths: list[Path]) -> str:
    """A lone file's SHA-256; for several, the SHA-256 of theirs."""
    digests = []
    for path in (file for p in paths for file in (sorted(p.iterdir()) if p.is_dir() else [p])):
        if path.is_file():
            with path.open("rb") as file:
                digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    return (
        digests[0] if len(digests) == 1 else hashlib.sha256("".join(digests).encode()).hexdigest()
    )
