"""Whole processes, ours beside the peers', in turns: median time and peak memory."""

import os
import statistics
import subprocess
import sys
import tarfile
from pathlib import Path

from inlieu.files import source_folder
from inlieu_builder.packaged import cache_folder, wordnet_archive

HERE = Path(__file__).parent
INLIEU = str(Path(sys.executable).with_name("inlieu"))
SENTENCE = "She deposited cheques at the bank."
# A child's peak starts from its parent's size, so each one is started by a bare interpreter.
METER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(status != 0)
"""


def nltk_data():
    """The WordNet that we build from, laid out as NLTK wants it."""
    folder = cache_folder() / "nltk_data" / "corpora" / "wordnet"
    if not (folder / "index.sense").exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tarfile.open(wordnet_archive()) as archive:
            for member in archive:
                if member.isfile() and "/wordnet-3.0/" in member.name:
                    data = archive.extractfile(member).read().replace(b"\r\n", b"\n")
                    (folder / Path(member.name).name).write_bytes(data)
    return folder.parents[1]


def measure(command):
    meter = [sys.executable, "-S", "-c", METER, *map(str, command)]
    return [float(figure) for figure in subprocess.check_output(meter).split()]


def compare(title, peer, ours, rounds):
    commands = dict([peer, *ours.items()])
    runs = [[measure(command) for command in commands.values()] for _ in range(rounds)]
    figures = [[statistics.median(column) for column in zip(*series)] for series in zip(*runs)]
    print(f"\n{title}")
    for name, (seconds, mebibytes) in zip(commands, figures):
        ratios = f"{figures[0][0] / seconds:5.1f}x as fast in {mebibytes / figures[0][1]:.2f} of the memory"
        print(
            f"  {name:24}{seconds:8.3f} s{mebibytes:7.0f} MiB  {ratios if name != peer[0] else ''}"
        )


def main(bundle):
    os.environ |= {"INLIEU_BUNDLE": bundle, "NLTK_DATA": str(nltk_data())}
    nltk = [sys.executable, HERE / "nltk_peer.py"]
    suggest = [INLIEU, "suggest", SENTENCE, "bank"]
    ours = {"inlieu --method lesk": [*suggest, "--method", "lesk"], "inlieu": suggest}
    compare("A new process, one query", ("nltk.wsd.lesk", [*nltk, "query"]), ours, 7)

    coinco = source_folder() / "coinco" / "coinco.xml.gz"
    if not coinco.exists():
        print(f"\nThere is no {coinco}, so its run is left out; `make sources` gets it.")
        return
    evaluate = [INLIEU, "eval", "coinco", coinco, "--split", "all", "--protocol"]
    lesk = [*evaluate, "thesis", "--method", "lesk", "--context", "1"]
    ours = {"lesk, WordNet alone": [*lesk, "--only", "wordnet"], "lesk, all sources": lesk}
    ours["ranker, generation"] = [*evaluate, "generation"]
    compare("A new process, all of CoInCo", ("nltk.wsd.lesk", [*nltk, "coinco", coinco]), ours, 5)


if __name__ == "__main__":
    main(sys.argv[1])
