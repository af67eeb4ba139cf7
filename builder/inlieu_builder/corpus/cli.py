"""The commands of the `corpus` extra."""

import shutil
from pathlib import Path
from typing import Any

import click

from inlieu import DataError, Lexicon, shapes
from inlieu.cli import display, options
from inlieu.files import replacing
from inlieu.methods.base import Weighed


@click.command("thesaurus")
@click.argument("corpus", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "-k", type=click.IntRange(1), default=50, show_default=True, help="Neighbours for each word."
)
@click.option(
    "--min-count",
    type=click.IntRange(1),
    default=10,
    show_default=True,
    help="Leave out rarer words.",
)
@click.option(
    "--shards",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the parsed shards here.",
)
@click.option(
    "-j", "--jobs", type=click.IntRange(1), help="Local processes [default: one for each core]."
)
@click.option("--scheduler", metavar="ADDRESS", help="Parse on this Dask cluster instead.")
def thesaurus_command(
    corpus: tuple[Path, ...],
    output: Path,
    k: int,
    min_count: int,
    shards: Path | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Find each word's nearest neighbours in CORPUS: files or folders of text or CoNLL-U."""
    from inlieu_builder.corpus.lin import thesaurus_rows
    from inlieu_builder.corpus.pieces import corpus_files
    from inlieu_builder.corpus.shards import parse_corpus, workers
    from inlieu_builder.corpus.thesaurus import write_thesaurus

    folder = shards or output.with_name(f".{output.name}.shards")  # hidden, so it is no corpus
    files = [
        file for file in corpus_files(corpus) if folder.resolve() not in file.resolve().parents
    ]
    if output.exists() and any(map(output.samefile, files)):
        raise DataError(f"the output {output} lies in the corpus; write it elsewhere")
    with replacing(output) as file:
        with workers(jobs, scheduler) as (executor, width):
            parsed = parse_corpus(files, folder, executor, width)
        count = write_thesaurus(
            file, thesaurus_rows(parsed, folder / "spill", min_count, k) if parsed else ()
        )
        if not shards:
            shutil.rmtree(folder, ignore_errors=True)
        if not count:
            raise DataError(
                f"no word occurs {min_count} times; give more text, or lower --min-count"
            )
    print(f"Wrote {output}: {count:,} words")


def predominant_senses(lexicon: Lexicon, thesaurus: str, similarity: str, counts: str) -> Any:
    """Also for `inlieu eval`."""
    from inlieu_builder.corpus.prevalence import Prevalence
    from inlieu_builder.corpus.thesaurus import read_thesaurus

    return Prevalence(lexicon.inventory, read_thesaurus(Path(thesaurus)), similarity, counts)


@click.command("predominant")
@click.argument("words", nargs=-1, required=True)
@click.option("--pos", type=click.Choice(list("nvar")), default="n", show_default=True)
@options.all_of(options.thesaurus(required=True), options.k, options.as_json, options.lexicon)
def predominant_command(
    lexicon: Lexicon, words: tuple[str, ...], pos: str, k: int, as_json: bool, **how: Any
) -> None:
    """The senses of WORDS by their prevalence in a corpus, with the neighbours that speak for each."""
    prevalence = predominant_senses(lexicon, **how)
    found = []
    for word in words:
        lemma = next((sense.lemma for sense in lexicon.senses(word, pos)), word)
        if not (ranked := prevalence.ranked(lemma, pos)):
            display.note(f"The thesaurus and WordNet have nothing in common on {word!r}.")
        found += [
            (lexicon.explainer.sense(lemma, Weighed(s, score)), near)
            for s, score, near in ranked[:k]
        ]
    if as_json:
        display.json(
            [
                {"word": sense.lemma, **shapes.sense(sense), "neighbours": near}
                for sense, near in found
            ]
        )
    else:
        display.table(
            ([s.lemma, f"{s.score:.4f}", s.id, ", ".join(near), s.gloss] for s, near in found),
            ["bold", "", "dim"],
        )
