"""Whole evaluations: a data set, a protocol and a system in, a report out."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import inlieu
from inlieu.errors import DataError, QueryError
from inlieu.evaluation import protocols, senses
from inlieu.evaluation.catvar import ThroughNouns
from inlieu.evaluation.coinco import Coinco, read_coinco
from inlieu.evaluation.enriched import write_enriched
from inlieu.evaluation.items import Answer, AnyItem, Item
from inlieu.evaluation.ls07 import read_ls07
from inlieu.evaluation.report import Tally, paired_test, report
from inlieu.evaluation.semcor import read_semcor
from inlieu.evaluation.senses import Predominant
from inlieu.evaluation.swords import read_swords
from inlieu.evaluation.systems import Ours, Predictions, System
from inlieu.evaluation.wsd import read_wsd, wsd_files
from inlieu.files import replacing
from inlieu.methods import METHODS

Report = dict[str, Any]


class Contest(NamedTuple):
    """Which system is scored, and against which other: a method's name, or a predictions file."""

    bundle: str | None = None
    only: Sequence[str] = ()
    without: Sequence[str] = ()
    method: str | None = None
    context: int | None = None
    predictions: str | None = None
    against: str | None = None

    def ours(self, method: str | None) -> Ours:
        return Ours(
            inlieu.load(self.bundle, only=self.only, without=self.without), method, self.context
        )

    def systems(self, items: Sequence[AnyItem]) -> list[System]:
        if self.predictions and self.method:
            raise QueryError("give --method or --predictions; to compare the two, use --against")
        found: list[System] = [
            Predictions(self.predictions, items) if self.predictions else self.ours(self.method)
        ]
        if self.against:
            found.append(
                self.ours(self.against)
                if self.against in METHODS
                else Predictions(self.against, items)
            )
        return found


def reported(
    data: dict[str, object], systems: Sequence[System], tallies: Sequence[Tally], seen: bool
) -> Report:
    """`seen` says whether the data holds some of what trained methods learned from."""
    leak = seen and any(system.trained for system in systems)
    warning = {"warning": leak and "includes-training-data", "version": inlieu.__version__}
    result = report(data | systems[0].signature() | warning, tallies[0]) | {
        "includes_training_data": leak
    }
    if len(systems) > 1:
        name = next(iter(systems[1].signature().values()))
        result["against"] = {"system": name, "metrics": paired_test(*tallies)}
    return result


def thesis_answers(
    system: System, corpus: Coinco, items: Sequence[Item], catvar: bool
) -> Iterator[Answer]:
    if catvar and isinstance(system, Ours):
        detour = ThroughNouns(system.method, corpus.sentences)
        return map(system.spelled, map(detour.substitutes, system.targets(items)))
    return system.substitutes(items, "none")


def _scorer(
    protocol: str, items: Sequence[AnyItem], everything: Sequence[AnyItem], seen: set[str]
) -> Callable[[System], Tally]:
    if protocol == "generation":
        return lambda system: protocols.generation(items, system.substitutes(items, "safe"), seen)
    kept, pools = protocols.single_words(items), protocols.pools(protocols.single_words(everything))
    return lambda system: protocols.ranking(kept, system.orders(kept, pools))


def coinco(
    contest: Contest,
    path: str | None,
    protocol: str,
    split: str | None,
    catvar: bool,
    xml: str | None,
) -> Report:
    if (catvar or xml) and (protocol != "thesis" or contest.predictions):
        raise QueryError("--catvar and --xml go with --protocol thesis and one of our methods")
    corpus = read_coinco(path)
    systems = contest.systems(corpus.items)
    split = split or ("test" if any(system.trained for system in systems) else "all")
    items = [item for item in corpus.split(split) if protocol == "thesis" or not item.problematic]
    if not items:
        raise DataError(f"{corpus.path} has no target of the {split} split")
    if protocol == "thesis":
        tallies = [
            protocols.thesis(items, thesis_answers(s, corpus, items, catvar)) for s in systems
        ]
    else:
        seen = {item.lemma.lower() for item in corpus.split("dev")} if split == "test" else set()
        sound = [item for item in corpus.items if not item.problematic]
        tallies = list(map(_scorer(protocol, items, sound, seen), systems))
    if xml and isinstance(ours := systems[0], Ours):
        if Path(xml).resolve() == corpus.path.resolve():
            raise DataError(f"--xml would overwrite the corpus {xml}; write to another file")
        with replacing(xml) as file:
            write_enriched(file, corpus, items, tallies[0], ours, catvar)
    data: dict[str, object] = {
        "data": "coinco",
        "split": split,
        "protocol": protocol,
        "catvar": catvar and "yes",
    }
    return reported(data, systems, tallies, seen=split != "test")


def ls07(contest: Contest, path: str | None, protocol: str) -> Report:
    file, items = read_ls07(path)
    systems = contest.systems(items)
    tallies = list(map(_scorer(protocol, items, items, set()), systems))
    return reported(
        {"data": "ls07", "file": file.name, "protocol": protocol}, systems, tallies, seen=False
    )


def swords(contest: Contest, path: str | None) -> Report:
    file, items = read_swords(path)
    systems = contest.systems(items)
    tallies = [protocols.swords(items, system.substitutes(items, "safe")) for system in systems]
    # SWORDS is drawn from CoInCo, along its split.
    return reported(
        {"data": "swords", "file": file.name}, systems, tallies, seen="test" not in file.name
    )


def _predominant(
    lexicon: inlieu.Lexicon, thesaurus: str, similarity: str, counts: str
) -> tuple[Predominant, dict[str, object]]:
    """From the `corpus` extra, which is attached by name as its commands are."""
    prevalence = import_module("inlieu_builder.corpus.cli").predominant_senses(
        lexicon, thesaurus, similarity, counts
    )
    named = {
        "thesaurus": Path(thesaurus).name,
        "similarity": similarity,
        "counts": similarity == "jcn" and Path(counts).name,
    }
    return cache(prevalence.keys), {
        "method": "predominant",
        **named,
        "bundle": f"{lexicon.bundle.checksum:08x}",
    }


def wsd(
    contest: Contest, path: str | None, thesaurus: str | None, similarity: str, counts: str
) -> Report:
    files = wsd_files(path)
    instances = [instance for file in files for instance in read_wsd(file)]
    if not instances:
        raise DataError(f"{files[0]} has no instance with an answer")
    system = contest.ours(contest.method)
    if thesaurus:
        predominant, signature = _predominant(system.lexicon, thesaurus, similarity, counts)
        tallies = [senses.all_words(instances, (predominant(i.lemma, i.pos) for i in instances))]
    else:
        signature, tallies = (
            system.signature(),
            [senses.all_words(instances, system.sense_keys(instances))],
        )
    data = {"data": "wsd", "sets": ",".join(file.name.split(".")[0] for file in files)}
    result = report(data | signature | {"version": inlieu.__version__}, tallies[0])
    if contest.against:
        tallies.append(
            senses.all_words(instances, contest.ours(contest.against).sense_keys(instances))
        )
        result["against"] = {"system": contest.against, "metrics": paired_test(*tallies)}
    return result


def semcor(
    contest: Contest, path: str | None, thesaurus: str, similarity: str, counts: str
) -> Report:
    words = [
        word
        for document in read_semcor(path, "brown[12]")
        for sentence in document
        for word in sentence
    ]
    lexicon = inlieu.load(contest.bundle)
    predominant, signature = _predominant(lexicon, thesaurus, similarity, counts)
    tally = senses.predominance(lexicon.inventory, words, predominant)
    return report({"data": "semcor", **signature, "version": inlieu.__version__}, tally)
