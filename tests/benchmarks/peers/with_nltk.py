import json

from common import hide_optional_packages, lines, run, write_answer

hide_optional_packages()

from nltk.corpus import wordnet  # noqa: E402
from nltk.wsd import lesk  # noqa: E402


def query():
    print(lesk("She deposited cheques at the bank .".split(), "bank", "n").lemma_names())


def synonyms(path):
    for word in lines(path):
        print(word, {name for synset in wordnet.synsets(word) for name in synset.lemma_names()})


def answer(path):
    for request in map(json.loads, lines(path)):
        synset = lesk(request["text"].split(), request["lemma"], request["pos"])
        write_answer(request, synset.lemma_names() if synset else ())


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


run(query, synonyms, answer, coinco)
