"""McCarthy et al.'s domain experiment: ten nouns, and the subject fields of predominant senses."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

import inlieu
from inlieu.cli import display
from inlieu.evaluation.items import data_file
from inlieu_builder.corpus.prevalence import Prevalence
from inlieu_builder.corpus.thesaurus import read_thesaurus
from inlieu_builder.packaged import wordnet_archive
from inlieu_builder.sources.streams import read_lines
from inlieu_builder.sources.wndb import Database

# The published predominant senses in finance and in sports, in the words of the slides. Their
# sense numbers are WordNet 1.6's, so they cannot be compared with ours.
PUBLISHED = {
    "pass": ("attempt", "throw"),
    "share": ("portion, asset", "portion, asset"),
    "division": ("admin. unit", "league"),
    "head": ("leader", "leader"),
    "loss": ("transf. property", "death, departure"),
    "competition": ("rivalry", "contest"),
    "match": ("equal, person", "contest"),
    "tie": ("affiliation", "draw"),
    "strike": ("work stoppage", "hit, success"),
    "goal": ("end, mental object", "score"),
}
FIELDS = 12  # the commonest are plotted


def subject_fields() -> dict[str, list[str]]:
    wordnet = Database(wordnet_archive())

    def parse(line: bytes) -> Iterator[tuple[str, list[str]]]:
        name, _, *fields = line.decode().split()
        if name.endswith("-n") and name in wordnet.synsets:
            yield wordnet.id(name), fields

    return dict(
        read_lines(data_file(None, "wordnet-domains", "wordnet-domains*"), "WordNet Domains", parse)
    )


def plot(shares: dict[str, Counter[str]], words: int, path: Path) -> None:
    from matplotlib.figure import Figure

    fields = [field for field, _ in sum(shares.values(), Counter[str]()).most_common(FIELDS)]
    figure = Figure((9, 3.6), layout="constrained")
    axes = figure.subplots()
    for (domain, counts), shift, colour in zip(shares.items(), (-0.2, 0.2), ("#2563eb", "#f59e0b")):
        heights = [100 * counts[field] / words for field in fields]
        places = [place + shift for place in range(len(fields))]
        axes.bar(places, heights, 0.38, label=domain, color=colour)
    axes.set_xticks(range(len(fields)), fields, rotation=30, ha="right")
    axes.set(
        title=f"Subject fields of the predominant senses of {words} nouns", ylabel="% of the nouns"
    )
    axes.legend()
    figure.savefig(path, dpi=110)


@click.command()
@click.argument("finance", type=click.Path(exists=True, path_type=Path))
@click.argument("sports", type=click.Path(exists=True, path_type=Path))
@click.option("--plot", "picture", type=click.Path(path_type=Path), required=True)
def main(finance: Path, sports: Path, picture: Path) -> None:
    """FINANCE and SPORTS are thesauri."""
    lexicon = inlieu.load()
    text = lexicon.inventory.text
    domains = {
        n: Prevalence(lexicon.inventory, read_thesaurus(p))
        for n, p in (("finance", finance), ("sports", sports))
    }

    def described(word: str, prevalence: Prevalence) -> str:
        if not (ranked := prevalence.ranked(word, "n")):
            return "too rare"
        place = [sense.id for sense in lexicon.senses(word, "n")].index(text(ranked[0].sense).id)
        return f"{place + 1}: {text(ranked[0].sense).glosses[0][:48]}"

    rows = [
        [word, described(word, domains["finance"]), one, described(word, domains["sports"]), other]
        for word, (one, other) in PUBLISHED.items()
    ]
    display.table([["word", "finance", "published", "sports", "published"], *rows])

    # As they did: polysemous nouns of both corpora with a sense in sport or in the economy
    fields = subject_fields()
    shares = {domain: Counter[str]() for domain in domains}
    words = 0
    in_both = domains["finance"].thesaurus.keys() & domains["sports"].thesaurus.keys()
    for word, pos in sorted(in_both):
        ids = [sense.id for sense in lexicon.senses(word, "n") if sense.keys and pos == "n"]
        if len(ids) > 1 and any({"sport", "economy"} & set(fields.get(id, ())) for id in ids):
            words += 1
            for domain, prevalence in domains.items():
                for best in prevalence.ranked(word, "n")[:1]:
                    shares[domain].update(fields.get(text(best.sense).id, ["factotum"]))
    plot(shares, words, picture)
    for domain, counts in shares.items():
        print(
            f"{domain}: of {words} nouns, {counts['economy']} in economy and {counts['sport']} in sport"
        )
    print(f"Plotted in {picture}")


if __name__ == "__main__":
    main()
