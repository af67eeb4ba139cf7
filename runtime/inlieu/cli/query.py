"""Commands that answer one question."""

import sys
from typing import Any

import click

from inlieu import Lexicon, QueryError, shapes
from inlieu.cli import display, options

_in_context = options.all_of(
    options.pos, options.nth, options.method, options.context, options.explain, options.as_json
)


def _text(given: str) -> str:
    return sys.stdin.buffer.read().decode("utf-8", "surrogateescape") if given == "-" else given


def _all_words(pos: str | None, nth: int, **rest: Any) -> dict[str, Any]:
    if pos or nth != 1:
        raise QueryError("--pos and --nth describe one word; give the WORD after the TEXT")
    return rest


def _show(found: list[Any], word: str, explain: bool, as_json: bool) -> None:
    if as_json:
        display.json([shapes.substitute(substitute, explain) for substitute in found])
    else:
        display.substitutes(found, explain)
        if not found:
            display.note(f"Nothing to offer for {word!r}.")


@click.command("suggest")
@click.argument("text")
@click.argument("word", required=False)
@options.all_of(options.k, options.safe, _in_context, options.lexicon)
def suggest_command(
    lexicon: Lexicon, text: str, word: str | None, explain: bool, as_json: bool, **how: Any
) -> None:
    """Other words for WORD in TEXT, or for all its words. TEXT may be - for standard input."""
    if word is not None:
        return _show(lexicon.suggest(_text(text), word, **how), word, explain, as_json)
    found = lexicon.suggest_all(_text(text), **_all_words(**how))
    if not as_json:
        return display.all_words(found, explain)
    return display.json_list(
        {**t._asdict(), "substitutes": [shapes.substitute(s, explain) for s in words]}
        for t, words in found
    )


@click.command("rank")
@click.argument("text")
@click.argument("word")
@click.argument("candidates", nargs=-1, required=True)
@click.option("-k", type=options.COUNT, help="How many to give [default: all].")
@options.all_of(_in_context, options.lexicon)
def rank_command(
    lexicon: Lexicon, text: str, word: str, k: int | None, explain: bool, as_json: bool, **how: Any
) -> None:
    """Order your own CANDIDATES for WORD in TEXT."""
    _show(lexicon.rank(_text(text), word, **how)[:k], word, explain, as_json)


@click.command("disambiguate")
@click.argument("text")
@click.argument("word", required=False)
@click.option("-k", type=options.COUNT, help="How many senses [default: all; 1 without WORD].")
@options.all_of(_in_context, options.lexicon)
def disambiguate_command(
    lexicon: Lexicon,
    text: str,
    word: str | None,
    k: int | None,
    explain: bool,
    as_json: bool,
    **how: Any,
) -> None:
    """The senses of WORD in TEXT, the likeliest first, or the sense of each word."""
    if word is not None:
        return _show_senses(
            lexicon.disambiguate(_text(text), word, **how)[:k], word, explain, as_json, True
        )
    found = lexicon.disambiguate_all(_text(text), k=k or 1, **_all_words(**how))
    if as_json:
        return display.json_list(
            {**t._asdict(), "senses": [shapes.sense(s, explain) for s in ss]} for t, ss in found
        )
    for target, senses in found if explain else ():
        display.table([[f"# {target.text}", target.start]], ["bold", "dim"])
        display.senses(senses, explain, in_context=True)
    rows = ([t.text, t.start, s.id, s.gloss] for t, senses in found for s in senses)
    return None if explain else display.table(rows, ["bold", "dim", "dim"])


def _show_senses(
    found: list[Any], word: str, explain: bool, as_json: bool, in_context: bool
) -> None:
    if as_json:
        display.json([shapes.sense(sense, explain or not in_context) for sense in found])
    else:
        display.senses(found, explain, in_context)
        if not found:
            display.note(f"No senses for {word!r}.")


@click.command("senses")
@click.argument("word")
@click.option("-k", type=options.COUNT, help="How many to give [default: all].")
@options.all_of(options.pos, options.explain, options.as_json, options.lexicon)
def senses_command(
    lexicon: Lexicon, word: str, pos: str | None, k: int | None, explain: bool, as_json: bool
) -> None:
    """The senses of WORD, and what each source says of them."""
    _show_senses(lexicon.senses(word, pos)[:k], word, explain, as_json, False)
