"""How time and memory grow: analysis, long texts, long streams, workers, and a large dump."""

import gc
import gzip
import json
import os
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from processes import INLIEU, measure

import inlieu
from inlieu.files import source_folder


def sentences(lexicon):
    """Text that nothing was tuned on and that every bundle has: the examples of its rarer senses."""
    texts = map(lexicon.inventory.text, range(40_000, lexicon.bundle.manifest["counts"]["senses"]))
    return [e[0].upper() + e[1:] + "." for text in texts for part in text.examples for e in part]


def show(name, figures):
    print(f"  {name:44}{figures[0]:8.2f} s{figures[1]:7.0f} MiB", flush=True)


def main(bundle, folder):
    os.environ["INLIEU_BUNDLE"] = bundle
    texts = sentences(inlieu.load())
    prose = " ".join(texts)
    gc.freeze()  # or the texts held here would be counted against the analysis
    start = time.perf_counter()
    tokens = sum(len(sentence.forms) for sentence in inlieu.load().analyser.sentences(prose))
    rate = tokens / (time.perf_counter() - start)
    print(f"Analysis of {tokens:,} tokens, caches cold: {rate:,.0f} a second")

    def write(name, lines):
        with open(folder / name, "w", encoding="utf-8") as file:
            file.writelines(line + "\n" for line in lines)
        return folder / name

    print("One line, through `augment`")
    for name, text, size in [
        ("1 MB of sentences", prose, 10**6),
        ("10 MB of sentences", prose, 10**7),
        ("0.1 MB with no full stop", prose.replace(".", ""), 10**5),
        ("1 MB with no full stop", prose.replace(".", ""), 10**6),
    ]:
        show(
            name,
            measure(
                [
                    INLIEU,
                    "augment",
                    "--rate",
                    0.01,
                    write("one.txt", ["".join(islice(cycle(text), size))]),
                ]
            ),
        )

    print("Workers")
    path = write("lines.txt", islice(cycle(texts), 40_000))
    for jobs in 1, 2:
        show(
            f"augment, 40,000 lines, --jobs {jobs}",
            measure([INLIEU, "augment", "--jobs", jobs, path]),
        )

    for dump in sorted((source_folder() / "wiktionary").glob("*.jsonl.gz"))[:1]:
        print("Reading Wiktionary, as it is and with nine foreign lines after each")
        read = (
            "import collections, pathlib, sys; from inlieu_builder.sources import wiktextract;"
            "collections.deque(wiktextract.read(pathlib.Path(sys.argv[1])), 0)"
        )
        for copies in 0, 9:
            with gzip.open(dump) as lines, gzip.open(folder / "w.jsonl.gz", "wb", 1) as file:
                size = sum(
                    file.write(
                        line + line.replace(b'"lang_code": "en"', b'"lang_code": "de"') * copies
                    )
                    for line in islice(lines, 400_000)
                )
            figures = measure([sys.executable, "-c", read, folder / "w.jsonl.gz"])
            show(f"{size / 1e6:,.0f} MB, at {size / 1e6 / figures[0]:.0f} MB/s", figures)

    print("A long stream")
    requests = [
        json.dumps({"text": text, "target": max(text[:-1].split(), key=len)}) for text in texts
    ]
    for count in 100_000, 1_000_000:
        path = write("batch.jsonl", islice(cycle(requests), count))
        show(
            f"batch --method lesk, {count:,} lines",
            measure([INLIEU, "batch", "--method", "lesk", path]),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
