"""What the peers share. Each file here does our jobs as that library's users would write them."""

import json
import sys

# NLTK imports these if it can. Its users need not have them, so they do not count against it.
OPTIONAL = ("scipy", "sklearn", "matplotlib", "torch", "transformers")


def hide_optional_packages():
    sys.modules.update(dict.fromkeys(OPTIONAL))


def lines(path):
    with open(path, encoding="utf-8") as file:
        yield from map(str.strip, file)


def write_answer(request, words):
    """The target itself is no answer."""
    words = dict.fromkeys(word.replace("_", " ") for word in words)
    others = [word for word in words if word.lower() != request["lemma"].lower()]
    print(json.dumps({"id": request["id"], "substitutes": others}))


def run(*jobs):
    {job.__name__: job for job in jobs}[sys.argv[1]](*sys.argv[2:])
