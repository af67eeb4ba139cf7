import json
import random

from common import hide_optional_packages, lines, run, write_answer

hide_optional_packages()

from nlpaug.augmenter.word import SynonymAug  # noqa: E402


def augment(path, n):
    augmenter = SynonymAug()
    for line in lines(path):
        print(*augmenter.augment(line, int(n)), sep="\n")


def answer(path):
    """It draws at random from the words of all the target's synsets."""
    wordnet, draw = SynonymAug().model, random.Random(0)
    for request in map(json.loads, lines(path)):
        words = wordnet.predict(request["lemma"], request["pos"])
        write_answer(request, draw.sample(words, len(words)))


run(augment, answer)
