import json

from common import hide_optional_packages, lines, run, write_answer

hide_optional_packages()

from pywsd import disambiguate  # noqa: E402
from pywsd.lesk import simple_lesk  # noqa: E402


def all_words(path):
    for line in lines(path):
        print(disambiguate(line))


def answer(path):
    for request in map(json.loads, lines(path)):
        try:
            synset = simple_lesk(request["text"], request["lemma"], request["pos"])
        except IndexError:  # the word has no sense in this class
            synset = None
        write_answer(request, synset.lemma_names() if synset else ())


run(all_words, answer)
