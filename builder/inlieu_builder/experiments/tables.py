"""Tables 6.1 to 6.3 of Tas (2015) and its best mix of sources, ours beside the published ones."""

import gc
from functools import cache
from pathlib import Path

import click

import inlieu
from inlieu.cli import display
from inlieu.evaluation.coinco import read_coinco
from inlieu.evaluation.protocols import thesis
from inlieu.evaluation.substitute_runs import thesis_answers
from inlieu.evaluation.systems import Ours

CONTEXTS = {False: (1.046, 1.717, 2.083), True: (0.752, 1.247, 1.520)}  # by use of CatVar
# The thesis's GAP without each source and with it alone, and the least senses of a whole dump
SOURCES = {
    "wordnet": (1.779, 1.984, 100_000),
    "omegawiki": (1.983, 0.704, 20_000),
    "omw": (2.083, 0.0, 10_000),
    "wiktionary": (2.083, 1.415, 100_000),
    "wikipedia": (2.087, 0.175, 1_000_000),
    "redirects": (2.096, 0.117, 1_000_000),
    "wikidata": (2.085, 0.161, 1_000_000),
}
BEST_MIX = ("wordnet, omegawiki, wiktionary", 2.113)

Line = tuple[str, float | str, float]  # a setting, our GAP or why there is none, the thesis's GAP


def tables(bundle: str | None, corpus_path: str | None) -> dict[str, list[Line]]:
    corpus = read_coinco(corpus_path)
    listed = inlieu.load(bundle).bundle.manifest["sources"]
    sizes = {source["name"]: source["counts"].get("senses", 0) for source in listed}
    present = frozenset(name for name in SOURCES if name in sizes)

    @cache
    def opened(sources: frozenset[str]) -> inlieu.Lexicon:
        lexicon = inlieu.load(bundle)
        # Bits, not names: to `--only`, OMW is Wiktionary too, and here each has a row of its own.
        lexicon.sources = sum(1 << bit for bit, name in enumerate(sizes) if name in sources)
        return lexicon

    @cache
    def gap(sources: frozenset[str], context: int = 5, catvar: bool = False) -> float:
        answers = thesis_answers(
            Ours(opened(sources), "lesk", context), corpus, corpus.items, catvar
        )
        return thesis(corpus.items, answers).totals()["gap"]

    def by_source(name: str, sources: frozenset[str]) -> float | str:
        if name not in present:
            return "absent"
        return gap(sources) if sizes[name] >= SOURCES[name][2] else "only a sample"

    best = present
    while better := [best - {name} for name in sorted(best) if gap(best - {name}) > gap(best)]:
        best = max(better, key=gap)
    return {
        "6.1 Context and CatVar": [
            (
                f"{context} sentence{'s' * (context > 1)}{', CatVar' * catvar}",
                "absent" if catvar and "catvar" not in sizes else gap(present, context, catvar),
                published,
            )
            for catvar, row in CONTEXTS.items()
            for context, published in zip((1, 3, 5), row)
        ],
        "6.2 Without one source": [
            (n, by_source(n, present - {n}), p[0]) for n, p in SOURCES.items()
        ],
        "6.3 One source alone": [
            (n, by_source(n, frozenset([n])), p[1]) for n, p in SOURCES.items()
        ],
        "Best mix": [
            (f"ours: {', '.join(sorted(best))}; the thesis: {BEST_MIX[0]}", gap(best), BEST_MIX[1])
        ],
    }


def plot(results: dict[str, list[Line]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((12, 3.6), layout="constrained")
    for axes, (title, lines) in zip(figure.subplots(1, 3), results.items()):
        for row, (_, ours, published) in enumerate(lines):
            axes.barh(
                row + 0.2, published, 0.38, color="#b0b7c3", label="thesis" if not row else None
            )
            if isinstance(ours, str):
                axes.text(0.02, row - 0.2, ours, va="center", fontsize=8, color="#555")
            else:
                axes.barh(
                    row - 0.2, ours, 0.38, color="#2563eb", label="inlieu" if not row else None
                )
        axes.set_yticks(range(len(lines)), [line[0] for line in lines])
        axes.set(title=title, xlabel="GAP")
        axes.invert_yaxis()
    figure.axes[0].legend()
    figure.savefig(path, dpi=110)


@click.command()
@click.option("--bundle")
@click.option("--corpus", help="CoInCo [default: in the source folder].")
@click.option("--plot", "picture", type=click.Path(path_type=Path), required=True)
def main(bundle: str | None, corpus: str | None, picture: Path) -> None:
    gc.disable()
    try:
        results = tables(bundle, corpus)
    except inlieu.InlieuError as error:
        raise click.ClickException(str(error)) from None
    for title, lines in results.items():
        print()
        cells = (
            [name, x if isinstance(x, str) else f"{x:.3f}", f"{y:.3f}"] for name, x, y in lines
        )
        display.table([[title, "ours", "thesis"], *cells])
    plot(results, picture)
    print(f"\nPlotted in {picture}")


if __name__ == "__main__":
    main()
