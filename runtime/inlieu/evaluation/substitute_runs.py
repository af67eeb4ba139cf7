"""Whole evaluations of substitutes: a data set, a protocol and a system in, a report out."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from inlieu.errors import DataError, QueryError
from inlieu.evaluation import protocols
from inlieu.evaluation.catvar import ThroughNouns
from inlieu.evaluation.coinco import Coinco, read_coinco
from inlieu.evaluation.contest import Contest, Report, reported
from inlieu.evaluation.enriched import write_enriched
from inlieu.evaluation.items import Answer, AnyItem, Item
from inlieu.evaluation.ls07 import read_ls07
from inlieu.evaluation.report import Tally
from inlieu.evaluation.swords import read_swords
from inlieu.evaluation.systems import Ours, System
from inlieu.files import replacing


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
    systems = contest.systems({item.id for item in corpus.items})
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
        for role, given in ("corpus", corpus.path), ("bundle", ours.lexicon.bundle.path):
            if Path(xml).resolve() == Path(given).resolve():
                raise DataError(f"--xml would overwrite the {role} {xml}; write to another file")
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
    file, items, ids = read_ls07(path)
    systems = contest.systems(ids)
    tallies = list(map(_scorer(protocol, items, items, set()), systems))
    return reported(
        {"data": "ls07", "file": file.name, "protocol": protocol}, systems, tallies, seen=False
    )


def swords(contest: Contest, path: str | None) -> Report:
    file, items = read_swords(path)
    systems = contest.systems({item.id for item in items})
    tallies = [protocols.swords(items, system.substitutes(items, "safe")) for system in systems]
    # SWORDS is drawn from CoInCo, along its split.
    return reported(
        {"data": "swords", "file": file.name}, systems, tallies, seen="test" not in file.name
    )
