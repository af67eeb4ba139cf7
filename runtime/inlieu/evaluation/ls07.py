"""SemEval-2007 task 10 (McCarthy and Navigli), as it is published: nearly XML, and a gold file."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from inlieu.errors import DataError
from inlieu.evaluation.items import TextItem, data_file, read_bytes
from inlieu.files import StrPath

# The publisher's file is not well-formed ("&#8221 ;", stray bytes), so no XML parser takes it.
_PART = re.compile(
    r'<lexelt item="([^"]+)"|<instance id="(\w+)">\s*<context>([^<]*)<head>([^<]+)</head>([^<]*)'
)
_GOLD = re.compile(r"([^:]{1,200})\s(\w+)\s+:::?(.*)")


def read_ls07(path: StrPath | None) -> tuple[Path, list[TextItem], set[str]]:
    """The file, its items that have gold, and the ids of all its items."""
    file = data_file(path, "ls07", "*test*.xml", "lexsub*.xml", "*.xml")
    contexts = list(_contexts(file))
    if not contexts:
        raise DataError(f"{file} is not LS07: it has no <instance> with a <head>")
    golds = [
        p
        for p in sorted(file.parent.iterdir())
        if "gold" in p.name.lower() and "mw" not in p.name.lower()
    ]
    gold = {id: answers for path in golds for id, answers in _gold(path)}
    items = [
        # In "bar.n.v" the last tag is the instance's, and the first names the word's pool.
        TextItem(
            id, name.split(".")[0], name[-1], gold[id], text, span, ".".join(name.split(".")[:2])
        )
        for name, id, text, span in contexts
        if gold.get(id)
    ]
    if not items:
        raise DataError(f"{file} needs its answers beside it, in a file with 'gold' in its name")
    return file, items, {id for _, id, _, _ in contexts}


def _text(path: Path) -> str:
    return read_bytes(path, "LS07").decode("utf-8-sig", "replace")


def _contexts(file: Path) -> Iterator[tuple[str, str, str, tuple[int, int]]]:
    name = ""
    for item, id, *parts in _PART.findall(_text(file)):
        name = item or name
        if id and name[-1:] in tuple("nvar"):
            before, head, after = (
                html.unescape(re.sub(r"(&#?\w+) ;", r"\1;", part)) for part in parts
            )
            before, after = before.rstrip() + " ", " " + after.lstrip()
            yield name, id, before + head.strip() + after, (len(before), len(before + head.strip()))


def semeval_line(line: str) -> tuple[str, list[str]] | None:
    """The id and the entries of `bright.a 1 :: smart;clever`."""
    found = _GOLD.fullmatch(line.rstrip())
    return found and (
        found[2],
        [" ".join(entry.split()) for entry in found[3].split(";") if entry.strip()],
    )


def _gold(path: Path) -> Iterator[tuple[str, dict[str, int]]]:
    for number, line in enumerate(_text(path).splitlines(), 1):
        if not line.strip():
            continue
        parsed = semeval_line(line)
        pairs = [entry.rpartition(" ") for entry in parsed[1]] if parsed else []
        if not parsed or not all(count.isdecimal() and len(count) < 6 for _, _, count in pairs):
            raise DataError(
                f"{path}, line {number}: expected gold such as 'bright.a 1 :: smart 3;'"
            )
        answers: dict[str, int] = {}
        for word, _, count in pairs:
            if word not in ("", "pn") and int(count):  # "pn" marks a proper noun
                answers[word] = answers.get(word, 0) + int(count)
        yield parsed[0], answers
