"""Commands that answer a whole file."""

import os
from collections.abc import Iterable
from itertools import chain, count
from typing import Any, TextIO

import click

from inlieu import Lexicon
from inlieu.cli import display, options
from inlieu.lexicon import window
from inlieu.streams.augment import Rewording, plan
from inlieu.streams.batch import Batch
from inlieu.streams.lines import reading, writing
from inlieu.streams.parallel import Job, Row, run
from inlieu.streams.synonyms import Synonyms

_output = click.option("-o", "--output", metavar="FILE", help="[default: standard output]")
_jobs = click.option(
    "-j", "--jobs", type=click.IntRange(0), default=1, is_flag=False, flag_value=0,
    help="Worker processes; 0, or no number, for one on each core.",
)  # fmt: skip


def _run(job: Job, rows: Iterable[Row], jobs: int, output: TextIO, file: str) -> int:
    name = "standard input" if file == "-" else file
    piped = file == "-" or not os.path.isfile(file)
    return run(job, rows, jobs, output, lambda problem: display.note(f"{name}, {problem}"), piped)


@click.command("batch")
@click.argument("file", default="-")
@options.all_of(options.k, options.method, options.context, options.safe, options.explain)
@options.all_of(_output, _jobs, options.lexicon)
def batch_command(lexicon: Lexicon, file: str, output: str | None, jobs: int, **how: Any) -> None:
    """Answer JSON Lines: {"text": "…", "target": "word"}, or with "start" and "end"."""
    window(lexicon.method(how["method"], "safe"), how["context"])  # a bad option is no bad row
    with reading(file) as lines, writing(output, file) as out:
        failures = _run(Batch(lexicon, **how), map(Row, count(1), lines), jobs, out, file)
    raise SystemExit(bool(failures))


@click.command("augment")
@click.argument("file", default="-")
@click.option("-n", type=int, default=1, show_default=True, help="Variants of each text.")
@click.option(
    "--rate", type=float, default=0.2, show_default=True, help="Share of content words to replace."
)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option(
    "--protect", multiple=True, metavar="WORD", help="A word or phrase to keep; repeatable."
)
@click.option(
    "--min-score", type=float, help="Skip weaker substitutes [default: the method's own]."
)
@click.option(
    "--format",
    type=click.Choice(["jsonl", "csv", "tsv", "lines"]),
    help="[default: by FILE's name]",
)
@click.option(
    "--column", "--field", metavar="NAME", help="The column or field to reword [default: text]."
)
@click.option("--keep-original", is_flag=True, help="Write each text before its variants.")
@click.option(
    "--edits", is_flag=True, help='In JSON Lines, add the "edits" that made each variant.'
)
@options.all_of(options.method, _output, _jobs, options.lexicon)
def augment_command(
    lexicon: Lexicon, file: str, format: str | None, column: str | None, keep_original: bool,
    edits: bool, output: str | None, jobs: int, **how: Any,
) -> None:  # fmt: skip
    """Reword each text of FILE: JSON Lines, a CSV or TSV column, or plain lines."""
    lexicon.augment("", **how)  # a bad option is no bad row
    with reading(file) as lines, writing(output, file) as out:
        header, job, rows = plan(
            file, lines, format, column, edits, Rewording(lexicon, how, keep_original)
        )
        out.write(header)
        failures = _run(job, rows, jobs, out, file)
    raise SystemExit(bool(failures))


@click.command("synonyms")
@click.argument("words", nargs=-1)
@click.option("--from", "file", metavar="FILE", help="Read words from FILE, one a line.")
@click.option(
    "--format", type=click.Choice(["table", "solr", "json"]), default="table", show_default=True
)
@click.option(
    "--min-score",
    type=float,
    help="Leave out weaker ones [default: 0; for solr, the method's own].",
)
@options.all_of(
    options.pos, options.k, options.method, options.safe, options.as_json, _output, options.lexicon
)
def synonyms_command(
    lexicon: Lexicon, words: tuple[str, ...], file: str | None, format: str, min_score: float | None,
    as_json: bool, output: str | None, **how: Any,
) -> None:  # fmt: skip
    """Synonyms of WORDS with no context, or a synonym file for a search engine."""
    if not (words or file):
        raise click.UsageError("Give some WORDS, or --from FILE.")
    if min_score is None:
        min_score = lexicon.method(how["method"], "safe").good_score if format == "solr" else 0
    job = Synonyms(lexicon, "json" if as_json else format, min_score=min_score, **how)
    with reading(file or os.devnull) as lines, writing(output, file or os.devnull) as out:
        rows = chain((Row(0, word) for word in words), map(Row, count(1), lines))
        failures = _run(job, rows, 1, out, file or "the arguments")
    raise SystemExit(bool(failures))
