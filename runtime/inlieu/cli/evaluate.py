"""Commands that score a method."""

import gc
from typing import Any

import click

from inlieu import Lexicon
from inlieu.bundle.schema import PARTS_OF_SPEECH
from inlieu.cli import display, options


@click.group("eval")
def eval_command() -> None:
    """Score a method on a data set. PATH is its file or folder [default: in the source folder]."""
    gc.disable()  # a data set is many small objects that all live to the end


def _show(report: dict[str, Any], as_json: bool) -> None:
    if as_json:
        display.json(report)
        return
    classes = {
        name: report["by_pos"][pos]
        for pos, name in PARTS_OF_SPEECH.items()
        if pos in report["by_pos"]
    }
    rows = [["", "all", "95% interval", *classes]]
    rows.append(["instances", report["instances"], "", *(c["instances"] for c in classes.values())])
    for name, score in report["metrics"].items():
        interval = "{:.2f} to {:.2f}".format(*report["intervals"][name])
        rows.append([name, f"{score:.2f}", interval, *(f"{c[name]:.2f}" for c in classes.values())])
    print(report["signature"])
    display.table(rows, ["", "bold", "dim"])


@eval_command.command("coinco")
@click.argument("path", required=False)
@click.option("--protocol", type=click.Choice(["thesis"]), default="thesis", show_default=True)
@click.option("--split", type=click.Choice(["all", "dev", "test"]), default="all")
@click.option("--catvar", is_flag=True, help="Look verbs up as their nouns, as the thesis tries.")
@click.option("--xml", metavar="FILE", help="Write the corpus with each target's senses and GAP.")
@options.all_of(options.method, options.context, options.as_json, options.lexicon)
def coinco(lexicon: Lexicon, as_json: bool, **how: Any) -> None:
    """CoInCo: substitutes for all the words of running text."""
    from inlieu.evaluation import runs

    _show(runs.coinco(lexicon, **how), as_json)
