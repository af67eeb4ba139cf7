"""Commands that answer a whole file."""

import os
from collections.abc import Iterable
from itertools import chain
from typing import Any

import click

from inlieu import DataError, Lexicon
from inlieu.cli import display, options
from inlieu.lexicon import window
from inlieu.streams.augment import Columns, Rewording, plan
from inlieu.streams.batch import Batch
from inlieu.streams.lines import Lines, Row, reading, writing
from inlieu.streams.parallel import Job, run
from inlieu.streams.synonyms import Synonyms
from inlieu.streams.tables import Layout


def _mark(context: click.Context, option: click.Parameter, given: str | None) -> str | None:
    mark = given and {"none": "", "tab": "\t", "\\t": "\t"}.get(given, given)
    if mark and (len(mark) > 1 or mark.isalnum() or mark in "\r\n"):
        raise click.BadParameter("give one mark, such as ';', or tab or none.")
    return mark


_output = click.option(
    "-o", "--output", metavar="FILE", callback=lambda _, __, path: None if path == "-" else path,
    help="Compressed if it ends in .gz [default: standard output].",
)  # fmt: skip
_jobs = click.option(
    "-j", "--jobs", type=click.IntRange(0), default=1, is_flag=False, flag_value=0,
    help="Worker processes; 0, or no number, for one on each core.",
)  # fmt: skip
_layout = options.all_of(
    click.option("--no-header", is_flag=True, help="The table has none; --column counts from 1."),
    click.option(
        "--header-line", type=click.IntRange(1, 100_000), metavar="N", help="Where its header is."
    ),
    *(
        click.option(name, metavar="MARK", callback=_mark, help=f"{help} [default: what fits].")
        for name, help in [
            ("--separator", "What stands between cells, or tab"),
            ("--quote", "What encloses a cell, or none"),
            ("--escape", "What makes the next mark plain text, or none"),
        ]
    ),
)


def _answer(
    lexicon: Lexicon, job: Job, rows: Iterable[Row], source: Lines, output: str | None,
    jobs: int = 1, first: str = "",
) -> None:  # fmt: skip
    with writing(output, input=source.path, bundle=lexicon.bundle.path) as out:
        out.write(first)
        answered, bad = run(job, rows, source, jobs, out, display.note)
        if output and bad and not answered:
            raise DataError(f"every row was bad, so {output} was not written")
    raise SystemExit(bool(bad))


@click.command("batch")
@click.argument("file", default="-")
@options.all_of(options.k, options.method, options.context, options.safe, options.explain)
@options.all_of(_output, _jobs, options.lexicon)
def batch_command(lexicon: Lexicon, file: str, output: str | None, jobs: int, **how: Any) -> None:
    """Answer JSON Lines: {"text": "…", "target": "word"}, or with "start" and "end"."""
    window(lexicon.method(how["method"], "safe"), how["context"])  # a bad option is no bad row
    with reading(file) as lines:
        _answer(lexicon, Batch(lexicon, **how), lines.rows(), lines, output, jobs)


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
    "--column",
    "--field",
    "columns",
    multiple=True,
    metavar="NAME",
    help="The column or field to reword; repeatable [default: text].",
)
@_layout
@click.option("--ignore-offsets", is_flag=True, help="Copy fields that look like offsets.")
@click.option("--keep-original", is_flag=True, help="Write each text before its variants.")
@click.option(
    "--edits", is_flag=True, help='In JSON Lines, add the "edits" that made each variant.'
)
@options.all_of(options.method, _output, _jobs, options.lexicon)
def augment_command(
    lexicon: Lexicon, file: str, format: str | None, columns: tuple[str, ...], no_header: bool,
    header_line: int | None, separator: str | None, quote: str | None, escape: str | None,
    ignore_offsets: bool, keep_original: bool, edits: bool, output: str | None, jobs: int, **how: Any,
) -> None:  # fmt: skip
    """Reword each text of FILE: JSON Lines, a CSV or TSV column, or plain lines."""
    lexicon.augment("", **how)  # a bad option is no bad row
    if no_header and header_line:
        raise click.UsageError("Give --no-header or --header-line, not both.")
    layout = Layout(separator, quote, escape, 0 if no_header else header_line)
    reword = Rewording(lexicon, how, keep_original, edits, ignore_offsets)
    with reading(file) as lines:
        job, rows, header, note = plan(lines, format, columns, layout, reword)
        if note:
            display.note(note)
        # Without the BOM of a table that it saved, Excel would misread the new one's accents.
        bom = lines.bom if output and isinstance(job, Columns) else ""
        _answer(lexicon, job, rows, lines, output, jobs, bom + header)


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
    with reading(file or os.devnull) as lines:
        _answer(lexicon, job, chain((Row(0, word) for word in words), lines.rows()), lines, output)
