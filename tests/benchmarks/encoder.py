"""The encoder method beside masked BERT: speed on CoInCo's test split, accuracy, and a new process."""

import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from bert_peer import Peer
from processes import HERE, INLIEU, SENTENCE, compare

import inlieu
from inlieu.evaluation.coinco import read_coinco
from inlieu.evaluation.systems import Ours
from inlieu.text.morphology import POS_OF_TAG


def lemmas(lexicon, peer):
    """For each part of speech and word piece, the lemma that it is a form of."""
    found = defaultdict(dict)
    for piece, number in peer.tokenizer.get_vocab().items():
        for lemma, tag, _ in reversed(lexicon.morphology.readings(piece)):
            found[POS_OF_TAG[tag]][number] = lemma
    return found


def main(bundle, folder):
    lexicon, peer = inlieu.load(bundle), Peer()
    items = [item for item in read_coinco(None).split("test") if not item.problematic]
    system = Ours(lexicon, "encoder", None)
    start = time.perf_counter()
    ours = sum(1 for _ in system.substitutes(items, "safe")) / (time.perf_counter() - start)

    items.sort(key=lambda item: len(item.document[item.sentence].forms))
    start = time.perf_counter()
    targets = [(item.document[item.sentence].forms, item.token) for item in items]
    tops = [row.topk(3000) for row in peer.probabilities(targets)]
    theirs = len(items) / (time.perf_counter() - start)
    print(f"Targets a second: BERT {theirs:.0f}, the encoder {ours:.0f}, {ours / theirs:.1f}x")

    # The peer is given our lemmatiser and word classes, and never answers with the target.
    lemma_of = lemmas(lexicon, peer)
    with open(folder / "bert.jsonl", "w") as file:
        for item, top in zip(items, tops):
            found = (lemma_of[item.pos].get(piece) for piece in top.indices.tolist())
            words = [word for word in dict.fromkeys(found) if word not in (None, item.lemma)]
            print(json.dumps({"id": item.id, "substitutes": words}), file=file)
    for protocol in "ranking", "generation":
        options = "--split", "test", "--protocol", protocol, "--predictions", folder / "bert.jsonl"
        metrics = json.loads(
            subprocess.check_output([INLIEU, "eval", "coinco", "--json", *options])
        )["metrics"]
        print(f"BERT, {protocol}: GAP {metrics['gap']:.1f}, P@1 {metrics['p@1']:.1f}")

    query = [INLIEU, "suggest", SENTENCE, "bank", "--method", "encoder", "--bundle", bundle]
    compare(
        "A new process, one query",
        ("BERT", [sys.executable, HERE / "bert_peer.py"]),
        {"encoder": query},
        3,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
