"""Whole evaluations of senses: a data set and a system in, a report out."""

from functools import cache
from importlib import import_module
from pathlib import Path

import inlieu
from inlieu.errors import DataError
from inlieu.evaluation import senses
from inlieu.evaluation.contest import Contest, Report
from inlieu.evaluation.report import paired_test, report
from inlieu.evaluation.semcor import read_semcor
from inlieu.evaluation.senses import Predominant
from inlieu.evaluation.wsd import read_wsd, wsd_files


def _predominant(
    lexicon: inlieu.Lexicon, thesaurus: str, similarity: str, counts: str
) -> tuple[Predominant, dict[str, object]]:
    """From the `corpus` extra, which is attached by name as its commands are."""
    extra = import_module("inlieu_builder.corpus.cli")
    prevalence = extra.predominant_senses(lexicon, thesaurus, similarity, counts)
    return cache(prevalence.keys), {
        "method": "predominant",
        "thesaurus": Path(thesaurus).name,
        "similarity": similarity,
        "counts": similarity == "jcn" and Path(counts).name,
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
        signature = system.signature()
        tallies = [senses.all_words(instances, system.sense_keys(instances))]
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
    documents = read_semcor(path, "brown[12]")
    words = [word for document in documents for sentence in document for word in sentence]
    lexicon = inlieu.load(contest.bundle)
    predominant, signature = _predominant(lexicon, thesaurus, similarity, counts)
    tally = senses.predominance(lexicon.inventory, words, predominant)
    return report({"data": "semcor", **signature, "version": inlieu.__version__}, tally)
