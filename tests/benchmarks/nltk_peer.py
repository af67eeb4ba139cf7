"""The same jobs done with NLTK, as its users would write them."""

import sys

# NLTK imports these if it can. Its users need not have them, so they do not count against it.
sys.modules.update(scipy=None, sklearn=None, matplotlib=None)

from nltk.wsd import lesk  # noqa: E402


def query():
    print(
        lesk(["She", "deposited", "cheques", "at", "the", "bank", "."], "bank", "n").lemma_names()
    )


def coinco(path):
    """Read CoInCo, run Lesk on each target, and compute GAP."""
    import gzip
    from xml.etree import ElementTree

    scores = []
    # Streamed and cleared, so that the comparison of memory is fair.
    for _, sentence in ElementTree.iterparse(gzip.GzipFile(path)):
        if sentence.tag != "sent":
            continue
        context = [token.get("lemma") for token in sentence.iter("token")]
        for token in sentence.iter("token"):
            if token.get("id") != "XXX":
                gold = {s.get("lemma"): int(s.get("freq")) for s in token.iter("subst")}
                pos = {"N": "n", "V": "v", "J": "a", "R": "r"}[token.get("posMASC")[0]]
                synset = lesk(context, token.get("lemma"), pos)
                names = [name.replace("_", " ") for name in synset.lemma_names()] if synset else []
                ranked = [gold.get(name, 0) for name in names if name != token.get("lemma")]
                scores.append(precisions(ranked) / precisions(sorted(gold.values())[::-1]))
        sentence.clear()
    print(100 * sum(scores) / len(scores))


def precisions(weights):
    return sum(sum(weights[:rank]) / rank for rank, weight in enumerate(weights, 1) if weight)


if __name__ == "__main__":
    {"query": query, "coinco": coinco}[sys.argv[1]](*sys.argv[2:])
