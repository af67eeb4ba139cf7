"""Results for people: aligned and coloured on a terminal, tab-separated in a pipe."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import click

from inlieu.results import Evidence, Sense, Substitute, Target

_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")  # users' text stays text
_STYLES: dict[str, dict[str, Any]] = {"bold": {"bold": True}, "dim": {"dim": True}, "": {}}


def table(rows: Iterable[Sequence[object]], styles: Sequence[str] = ()) -> None:
    plain = ([str(cell).translate(_CONTROLS) for cell in row] for row in rows)
    if not sys.stdout.isatty():
        sys.stdout.writelines("\t".join(row) + "\n" for row in plain)
        return
    cells = list(plain)
    widths = [max(map(len, column)) for column in zip(*cells)]
    for row in cells:
        padded = [cell.ljust(width) for cell, width in zip(row[:-1], widths)] + row[-1:]
        styled = (click.style(c, **_STYLES[s]) for c, s in zip(padded, [*styles, *[""] * len(row)]))
        click.echo("  ".join(styled))


def json(value: object) -> None:
    from inlieu.shapes import dumps

    print(dumps(value))


def json_list(items: Iterable[object]) -> None:
    """Item by item, since a long text's answers are many times its size."""
    from inlieu.shapes import dumps

    before = "["
    for item in items:
        sys.stdout.write(before + dumps(item))
        before = ", "
    print("[]" if before == "[" else "]")


def note(message: str) -> None:
    click.echo(message, err=True)


def _why(evidence: Evidence) -> str:
    words = ", ".join(evidence.words) or "no single word for it"
    clues = "fallback: by frequency alone" if evidence.fallback else f"context: {words}"
    return f"{clues}; from {', '.join(evidence.sources) or 'word similarity'}"


def substitutes(found: Sequence[Substitute], explain: bool) -> None:
    def detail(substitute: Substitute) -> list[str]:
        sense = substitute.sense
        return [sense.id, sense.gloss, _why(substitute.evidence)] if sense else ["", "", ""]

    if not (explain and sys.stdout.isatty()):
        table(
            ([s.text, f"{s.score:.2f}", *(detail(s) if explain else [])] for s in found),
            ["bold", "dim"],
        )
        return
    for substitute in found:
        table([[substitute.text, f"{substitute.score:.2f}"]], ["bold", "dim"])
        id, gloss, why = detail(substitute)
        table([["", gloss], ["", f"{id}; {why}"]] if id else [])


def all_words(found: Iterable[tuple[Target, Sequence[Substitute]]], explain: bool) -> None:
    if not explain:
        table(
            ([t.text, t.start, ", ".join(s.text for s in words)] for t, words in found),
            ["bold", "dim"],
        )
        return
    for target, words in found:
        table([[f"# {target.text}", target.start]], ["bold", "dim"])
        substitutes(words, explain)


def senses(found: Sequence[Sense], explain: bool, in_context: bool) -> None:
    rows = []
    for sense in found:
        rows.append([f"{sense.score:.2f}", sense.pos, sense.id, sense.gloss])
        if in_context and explain:
            rows.append(["", "", "", _why(sense.evidence)])
        for part in sense.parts if explain or not in_context else ():
            said = [
                f"({', '.join(part.labels)})" if part.labels else "",
                part.gloss if part.gloss != sense.gloss else "",
                f"[{', '.join(part.synonyms)}]",
                *(f'"{example}"' for example in part.examples if explain),
            ]
            rows.append(["", "", f"  {part.source}", " ".join(filter(None, said))])
    table(rows, ["bold", "", "dim"])
