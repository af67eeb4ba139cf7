"""Commands that score a method."""

import gc
from collections.abc import Callable
from importlib import import_module
from typing import Any

import click

from inlieu.bundle.schema import PARTS_OF_SPEECH
from inlieu.cli import display, options
from inlieu.methods import METHODS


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
    if against := report.get("against"):
        print(f"\nLead over {against['system']}, by a paired bootstrap")
        display.table(
            [
                name,
                f"{lead['difference']:+.2f}",
                "{:+.2f} to {:+.2f}".format(*lead["interval"]),
                f"p = {lead['p']}",
            ]
            for name, lead in against["metrics"].items()
        )
    if report.get("includes_training_data"):
        print("This score includes data that the method was trained on.")


def _scored(kind: str, name: str, *own: Any) -> Any:
    """A command that calls the function of its name in `KIND_runs`, with its own options by name."""

    def decorate(described: Callable[[], None]) -> click.Command:
        @eval_command.command(name, help=described.__doc__)
        @click.argument("path", required=False)
        @options.all_of(*own, options.bundle, options.as_json)
        def command(as_json: bool, **given: Any) -> None:
            from inlieu.evaluation.contest import Contest

            runs = import_module(f"inlieu.evaluation.{kind}_runs")
            contest = Contest(**{key: given.pop(key) for key in Contest._fields if key in given})
            _show(getattr(runs, name)(contest, **given), as_json)

        return command

    return decorate


def _protocol(*names: str) -> Any:
    return click.option("--protocol", type=click.Choice(names), default=names[0], show_default=True)


_system = options.all_of(options.method, options.context, options.only, options.without)
_rivals = options.all_of(
    _system,
    click.option("--predictions", metavar="FILE", help="Score another system's answers instead."),
    click.option("--against", metavar="METHOD|FILE", help="Compare with this, by a paired test."),
)


@_scored(
    "substitute",
    "coinco",
    _protocol("thesis", "ranking", "generation"),
    click.option(
        "--split",
        type=click.Choice(["all", "dev", "test"]),
        help="[default: test if trained, or all]",
    ),
    click.option(
        "--catvar", is_flag=True, help="Look verbs up as their nouns, as the thesis tries."
    ),
    click.option(
        "--xml", metavar="FILE", help="Write the corpus with each target's senses and GAP."
    ),
    _rivals,
)
def _coinco() -> None:
    """CoInCo: substitutes for all the words of running text."""


@_scored("substitute", "ls07", _protocol("generation", "ranking"), _rivals)
def _ls07() -> None:
    """SemEval-2007 task 10: ambiguous words, in ten sentences each."""


@_scored("substitute", "swords", _rivals)
def _swords() -> None:
    """SWORDS: F at ten against judged substitutes."""


@_scored(
    "sense",
    "wsd",
    _system,
    options.thesaurus(required=False),
    click.option("--against", type=click.Choice(list(METHODS)), help="Compare, by a paired test."),
)
def _wsd() -> None:
    """All-words sense disambiguation; with --thesaurus, by predominant senses alone."""


@_scored("sense", "semcor", options.thesaurus(required=True))
def _semcor() -> None:
    """Predominant senses of nouns, against SemCor's counts."""
