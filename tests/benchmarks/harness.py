"""Timing whole processes, ours beside the peers', in turns: median time and peak memory."""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

from inlieu.evaluation.coinco import read_coinco

INLIEU = Path(sys.executable).with_name("inlieu")
SENTENCE = "She deposited cheques at the bank."
# A child's peak starts from its parent's size, so each one is started by a bare interpreter.
METER = """
import os, sys, time
start = time.perf_counter()
output = [(os.POSIX_SPAWN_OPEN, 1, sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ, file_actions=output), 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(status != 0)
"""


def peer(name, *args):
    return [sys.executable, Path(__file__).parent / "peers" / f"with_{name}.py", *args]


def measure(command, output=os.devnull):
    """Seconds and MiB."""
    meter = [sys.executable, "-S", "-c", METER, *map(str, (output, *command))]
    done = subprocess.run(meter, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(meter[5:])} failed:\n{done.stderr}")
    return [float(figure) for figure in done.stdout.split()]


def show(name, seconds, mebibytes, remark=""):
    print(f"  {name:44}{seconds:8.3f} s{mebibytes:7.0f} MiB  {remark}", flush=True)


def compare(title, commands, rounds):
    """The first command is the peer's."""
    runs = [[measure(command) for command in commands.values()] for _ in range(rounds)]
    figures = [[statistics.median(column) for column in zip(*series)] for series in zip(*runs)]
    (name, (time, memory)), *ours = zip(commands, figures)
    print(f"\n{title}")
    show(name, time, memory)
    for name, (seconds, mebibytes) in ours:
        ratios = f"{time / seconds:5.1f}x as fast in {mebibytes / memory:.2f} of the memory"
        show(name, seconds, mebibytes, ratios)


def write_lines(path, lines):
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)
    return path


def examples(lexicon):
    """Sentences that nothing was tuned on, and that need no corpus: the examples of rarer senses."""
    texts = map(lexicon.inventory.text, range(40_000, lexicon.bundle.manifest["counts"]["senses"]))
    return [e[0].upper() + e[1:] + "." for text in texts for part in text.examples for e in part]


def longest_word(sentence):
    return max(filter(str.isalpha, sentence[:-1].split()), key=len, default=sentence.split()[0])


def requests(sentences):
    return (json.dumps({"text": text, "target": longest_word(text)}) for text in sentences)


def coinco_requests():
    """CoInCo's test split, as `batch` lines."""
    for item in read_coinco(None).split("test"):
        forms = item.document[item.sentence].forms
        start = sum(len(form) + 1 for form in forms[: item.token])
        span = {"start": start, "end": start + len(forms[item.token])}
        given = {"id": item.id, "text": " ".join(forms), "lemma": item.lemma, "pos": item.pos}
        yield json.dumps(given | span)
