"""How time and memory grow: analysis, long texts, workers, a large dump and a long stream."""

import gc
import gzip
import os
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from harness import INLIEU, examples, measure, requests, show, write_lines

import inlieu
from inlieu.files import source_folder

READ = """
import collections, pathlib, sys
from inlieu_builder.sources import wiktextract
collections.deque(wiktextract.read(pathlib.Path(sys.argv[1])), 0)
"""


def analysis(prose):
    gc.freeze()  # or the texts held here would be counted against the analysis
    start = time.perf_counter()
    tokens = sum(len(sentence.forms) for sentence in inlieu.load().analyser.sentences(prose))
    rate = tokens / (time.perf_counter() - start)
    print(f"Analysis of {tokens:,} tokens, caches cold: {rate:,.0f} a second")


def long_lines(prose, path):
    print("One line, through `augment --rate 0.01`")
    for kind, text in ("of sentences", prose), ("with no full stop", prose.replace(".", "")):
        for megabytes in 1, 10:
            write_lines(path, ["".join(islice(cycle(text), megabytes * 10**6))])
            show(f"{megabytes} MB {kind}", *measure([INLIEU, "augment", "--rate", 0.01, path]))


def workers(texts, path):
    print("Workers")
    write_lines(path, islice(cycle(texts), 60_000))
    for jobs in 1, 2:
        figures = measure([INLIEU, "augment", "--jobs", jobs, path])
        show(f"augment, 60,000 lines, --jobs {jobs}", *figures)


def wiktionary(dump, path):
    print("Reading Wiktionary, as it is and with nine foreign lines after each")
    for copies in 0, 9:
        with gzip.open(dump) as lines, gzip.open(path, "wb", 1) as file:
            size = 0
            for line in islice(lines, 400_000):
                foreign = line.replace(b'"lang_code": "en"', b'"lang_code": "de"')
                size += file.write(line + foreign * copies)
        seconds, mebibytes = measure([sys.executable, "-c", READ, path])
        show(f"{size / 1e6:,.0f} MB", seconds, mebibytes, f"{size / 1e6 / seconds:.0f} MB/s")


def long_stream(texts, path):
    print("A long stream")
    for count in 100_000, 1_000_000:
        write_lines(path, islice(cycle(requests(texts)), count))
        figures = measure([INLIEU, "batch", "--method", "lesk", path])
        show(f"batch --method lesk, {count:,} lines", *figures)


if __name__ == "__main__":
    os.environ["INLIEU_BUNDLE"] = sys.argv[1]
    sentences = examples(inlieu.load())
    with tempfile.TemporaryDirectory() as scratch:
        analysis(" ".join(sentences))
        long_lines(" ".join(sentences), Path(scratch, "line.txt"))
        workers(sentences, Path(scratch, "lines.txt"))
        for found in sorted((source_folder() / "wiktionary").glob("*.jsonl.gz"))[:1]:
            wiktionary(found, Path(scratch, "words.jsonl.gz"))
        long_stream(sentences, Path(scratch, "requests.jsonl"))
