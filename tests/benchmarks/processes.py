"""A new process beside NLTK's, and what workers share. It needs no data but the build's own."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from harness import INLIEU, SENTENCE, compare, examples, peer, requests

import inlieu
from inlieu.archives import members
from inlieu.files import source_folder
from inlieu_builder.packaged import cache_folder, wordnet_archive

WORKERS = 8


def nltk_data():
    """The WordNet that we build from, laid out as NLTK wants it."""
    folder = cache_folder() / "nltk_data" / "corpora" / "wordnet"
    if not (folder / "index.sense").exists():
        folder.mkdir(parents=True, exist_ok=True)
        for member, data in members(wordnet_archive(), lambda m: m.parent.name == "wordnet-3.0"):
            (folder / member.name).write_bytes(data.replace(b"\r\n", b"\n"))
    return folder.parents[1]


def beside_nltk(others):
    suggest = [INLIEU, "suggest", SENTENCE, "bank"]
    commands = {"nltk.wsd.lesk": peer("nltk", "query"), "inlieu": suggest}
    commands["inlieu --method lesk"] = [*suggest, "--method", "lesk"]
    commands |= {Path(other).name: [*suggest, "--bundle", other] for other in others}
    compare("A new process, one query", commands, 9)

    coinco = source_folder() / "coinco" / "coinco.xml.gz"
    if not coinco.exists():
        print(f"\nThere is no {coinco}, so its run is left out; `make sources` gets it.")
        return
    evaluate = [INLIEU, "eval", "coinco", coinco, "--split", "all", "--protocol"]
    lesk = [*evaluate, "thesis", "--method", "lesk", "--context", "1"]
    commands = {
        "nltk.wsd.lesk": peer("nltk", "coinco", coinco),
        "lesk, WordNet alone": [*lesk, "--only", "wordnet"],
        "lesk, all sources": lesk,
        "ranker, generation": [*evaluate, "generation"],
    }
    compare("A new process, all of CoInCo", commands, 9)


def kilobytes(process, field, mapping=""):
    """The sum of a field of Linux's smaps, over the mappings whose names end so."""
    total, wanted = 0, False
    for line in Path(f"/proc/{process.pid}/smaps").read_text().splitlines():
        name, *rest = line.split()
        if not name.endswith(":"):
            wanted = line.endswith(mapping)
        elif wanted and name == f"{field}:":
            total += int(rest[0])
    return total


def sharing(bundle, lines):
    """Rss counts a page in each process that has it, and Pss once among them all."""
    command = [INLIEU, "batch", "--bundle", bundle]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with ExitStack() as stack:
        workers = [stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(WORKERS)]
        for line, worker in zip(lines, workers * (len(lines) // WORKERS)):
            print(line, file=worker.stdin)
            worker.stdout.readline()
        mapped, held, total = (
            sum(kilobytes(worker, *what) for worker in workers) / 1024
            for what in (("Rss", ".inlieu"), ("Pss", ".inlieu"), ("Pss",))
        )
    print(
        f"  {Path(bundle).name}: they map {mapped:.0f} MiB of it, held in {held:.0f} MiB; "
        f"all their memory is {total:.0f} MiB"
    )


def main(bundle, *others):
    os.environ |= {"INLIEU_BUNDLE": bundle, "NLTK_DATA": str(nltk_data())}
    beside_nltk(others)
    if sys.platform == "linux":
        print(f"\n{WORKERS} workers, after 500 queries each")
        lines = list(requests(examples(inlieu.load())[: 500 * WORKERS]))
        for path in bundle, *others:
            sharing(path, lines)


if __name__ == "__main__":
    main(*sys.argv[1:])
