"""Accuracy against speed: each system answers CoInCo's test split as one new process.

All read the same sentences, with the lemma and class given, and `inlieu eval` scores what they write.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import INLIEU, SENTENCE, coinco_requests, compare, measure, peer, show, write_lines
from matplotlib.figure import Figure
from rivals import check_nltk_data

OURS, THEIRS = "#2563eb", "#9a3412"


def systems(requests, bundles):
    batch = [INLIEU, "batch", requests]
    yield "NLTK's Lesk", peer("nltk", "answer", requests)
    yield "pywsd", peer("pywsd", "answer", requests)
    yield "nlpaug", peer("nlpaug", "answer", requests)
    yield "BERT", peer("bert", "answer", requests)
    for method in "lesk", "extended-lesk", "ranker":
        yield f"inlieu, {method}", [*batch, "--method", method]
    yield "inlieu, small", [*batch, "--bundle", bundles / "en-small.inlieu"]
    yield (
        "inlieu, encoder",
        [*batch, "--method", "encoder", "--bundle", bundles / "en-encoder.inlieu"],
    )


def scored(answers, protocol):
    options = "--split", "test", "--protocol", protocol, "--predictions", answers
    return json.loads(subprocess.check_output([INLIEU, "eval", "coinco", "--json", *options]))[
        "metrics"
    ]


def plot(points, path):
    figure = Figure((8, 4.4), layout="constrained")
    axes = figure.subplots()
    for place, (name, speed, right) in enumerate(points):
        crowded = any(abs(right - y) < 4 and 0.5 < speed / x < 2 for _, x, y in points[:place])
        colour = OURS if name.startswith("inlieu") else THEIRS
        axes.scatter(speed, right, color=colour, zorder=2)
        axes.annotate(
            name,
            (speed, right),
            (6, -11 if crowded else 3),
            textcoords="offset points",
            color=colour,
        )
    axes.set(xscale="log", xlim=(10, 10_000), ylim=(0, 70))
    axes.set(xlabel="targets a second, start-up included", ylabel="best word named by people, %")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(color="#e5e7eb")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def main(bundles, folder):
    lines = list(coinco_requests())
    requests, answers = write_lines(folder / "requests.jsonl", lines), folder / "answers.jsonl"
    points = []
    print(f"{len(lines):,} targets")
    for name, command in systems(requests, bundles):
        seconds, mebibytes = measure(command, answers)
        right = scored(answers, "generation")["p@1"]
        points.append((name, len(lines) / seconds, right))
        remark = f"{len(lines) / seconds:6,.0f} a second, P@1 {right:.1f}"
        if name == "BERT":  # the only one that lists enough words to rank a pool
            remark += f", ranking GAP {scored(answers, 'ranking')['gap']:.1f}"
        show(name, seconds, mebibytes, remark)
    plot(points, bundles / "frontier.png")

    query = [INLIEU, "suggest", SENTENCE, "bank", "--method", "encoder"]
    commands = {"BERT": peer("bert", "query")}
    commands["inlieu --method encoder"] = [*query, "--bundle", bundles / "en-encoder.inlieu"]
    compare("A new process, one query", commands, 3)


if __name__ == "__main__":
    check_nltk_data()
    os.environ["INLIEU_BUNDLE"] = str(Path(sys.argv[1], "en.inlieu"))
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
