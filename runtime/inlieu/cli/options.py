"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

import inlieu
from inlieu.methods import METHODS
from inlieu.shapes import MAX_COUNT

Command = Callable[..., Any]

bundle = click.option(
    "--bundle", metavar="FILE", help="The bundle to use [default: see `inlieu info`]."
)
method = click.option(
    "--method", type=click.Choice(list(METHODS)), help="[default: the bundle's best]"
)
context = click.option("--context", type=int, metavar="1|3|5", help="Sentences of context.")
pos = click.option(
    "--pos", type=click.Choice(list("nvar"), case_sensitive=False), help="Part of speech."
)
nth = click.option(
    "--nth", type=click.IntRange(1, MAX_COUNT), default=1, help="Which occurrence of WORD."
)
COUNT = click.IntRange(0, MAX_COUNT)
k = click.option("-k", type=COUNT, default=10, show_default=True, help="How many to give.")
safe = click.option(
    "--safe/--unsafe", default=True, help="Withhold what is offensive, obscure or a name."
)
explain = click.option(
    "--explain", is_flag=True, help="Show the senses, context words and sources."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


only = click.option(
    "--only", multiple=True, metavar="SOURCE", help="Use this source alone; repeatable."
)
without = click.option(
    "--without", multiple=True, metavar="SOURCE", help="Leave this source out; repeatable."
)


def thesaurus(required: bool) -> Callable[[Command], Command]:
    return all_of(
        click.option(
            "--thesaurus",
            required=required,
            metavar="FILE",
            help="From `inlieu thesaurus`, or Lin's own.",
        ),
        click.option(
            "--similarity", type=click.Choice(["jcn", "lesk"]), default="jcn", show_default=True
        ),
        click.option(
            "--counts",
            default="bnc",
            metavar="bnc|corpus|FILE",
            help="For jcn's information content.",
        ),
    )


def lexicon(command: Command) -> Command:
    """Open the bundle that the options name, and pass it first."""

    @all_of(bundle, only, without)
    @wraps(command)
    def opening(bundle: str | None, only: tuple[str], without: tuple[str], **rest: Any) -> Any:
        opened = inlieu.load(bundle, only=only, without=without)
        with opened.bundle.suspected():
            return command(opened, **rest)

    return opening


def all_of(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate
