"""Every command that answers from a bundle, on a small input and on a large one."""

import os
import sys
import tempfile
from pathlib import Path

from harness import INLIEU, SENTENCE, examples, longest_word, measure, requests, show, write_lines

import inlieu
from inlieu.files import source_folder

LARGE = 10_000  # sentences


def piped(path, *command):
    return ["/bin/sh", "-c", 'exec "$@" < "$0"', path, INLIEU, *command]


def jobs(folder, bundle):
    sentences = examples(inlieu.load())[:LARGE]
    words = sorted(set(map(longest_word, sentences)))
    for command in "suggest", "disambiguate":
        yield f"{command}, one word", [INLIEU, command, SENTENCE, "bank"]
    yield "rank, two candidates", [INLIEU, "rank", SENTENCE, "bank", "shore", "lender"]
    yield f"rank, {len(words):,} candidates", [INLIEU, "rank", SENTENCE, "bank", *words]
    yield "senses", [INLIEU, "senses", "run"]
    for lines in sentences[:1], sentences:
        size, text = (
            f"{len(lines):,} line{'s' * (len(lines) > 1)}",
            write_lines(folder / "text.txt", lines),
        )
        yield (
            f"suggest, the last word of {size}",
            piped(text, "suggest", "-", longest_word(lines[-1])),
        )
        for command in "suggest", "disambiguate":
            yield f"{command}, all words of {size}", piped(text, command, "-")
        yield f"augment, {size}", [INLIEU, "augment", text]
        yield f"batch, {size}", [INLIEU, "batch", write_lines(folder / "b.jsonl", requests(lines))]
        listed = write_lines(folder / "words.txt", map(longest_word, lines))
        yield f"synonyms, {size}", [INLIEU, "synonyms", "--from", listed]
    for name in "coinco", "ls07", "swords", "wsd":
        if (source_folder() / name).exists():
            yield f"eval {name}", [INLIEU, "eval", name]
    yield "info", [INLIEU, "info"]
    yield "verify", [INLIEU, "verify"]
    yield "install", [INLIEU, "install", bundle]
    yield "pack", [INLIEU, "pack", "-o", folder]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"INLIEU_BUNDLE": sys.argv[1], "INLIEU_SOURCES": str(source_folder())}
        os.environ["INLIEU_HOME"] = scratch
        print("\nEach command, once")
        for name, command in jobs(Path(scratch), sys.argv[1]):
            show(name, *measure(command))
