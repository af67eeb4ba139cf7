"""How far our merging of Wiktionary's senses agrees with the automatic links of `extended_omw`."""

import csv
import re
from collections import Counter
from pathlib import Path

import click

import inlieu
from inlieu_builder.packaged import wordnet_archive
from inlieu_builder.sources.wndb import Database

SAME_GLOSS = 0.6  # the links are of 2013, and Wiktionary's glosses have been edited since


def agreement(lexicon: inlieu.Lexicon, links: Path) -> Counter[str]:
    wordnet = Database(wordnet_archive())
    counts: Counter[str] = Counter()
    with links.open(encoding="utf-8", newline="") as file:
        for link in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            counts["links"] += 1
            theirs = _words(link["wtlongdef"] or link["wtdef"])
            ours = [
                (len(theirs & (words := _words(part.gloss))) / len(theirs | words), sense.id)
                for sense in lexicon.senses(link["wtword"], link["wncode"][-1])
                for part in sense.parts
                if part.source == "wiktionary"
                and part.gloss
                and link["wtword"] in part.synonyms[:1]
                and theirs
            ]
            similarity, home = max(ours, default=(0.0, ""))
            if similarity >= SAME_GLOSS:
                counts["whose gloss we have"] += 1
                counts["that we merge"] += home.startswith("wordnet:")
                counts["into the same synset"] += home == wordnet.id(link["wncode"])
    return counts


def _words(gloss: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"\{\{.*?\}\}|<ref.*", "", gloss).lower()))


@click.command()
@click.option("--bundle")
def main(bundle: str | None) -> None:
    """Needs extended_omw from NLTK's data."""
    import nltk

    folder = Path(str(nltk.data.find("corpora/extended_omw")))
    counts = agreement(inlieu.load(bundle), folder / "wordnetwiktionaryalignments-2013-02-19.tsv")
    for before, (what, count) in zip([counts["links"], *counts.values()], counts.items()):
        print(f"{count:7,} {what:22} {count / before:.1%}")


if __name__ == "__main__":
    main()
