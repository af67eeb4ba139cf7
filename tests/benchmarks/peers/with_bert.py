"""bert-base-uncased in transformers, masked once for each target."""

import json

import torch
from common import lines, run, write_answer
from transformers import AutoModelForMaskedLM, AutoTokenizer

NAME = "google-bert/bert-base-uncased"
BATCH = 32
LISTED = 3000

tokenizer = AutoTokenizer.from_pretrained(NAME)
model = AutoModelForMaskedLM.from_pretrained(NAME).eval()


@torch.inference_mode()
def likeliest(texts, k):
    batch = tokenizer(texts, return_tensors="pt", padding=True)
    states = model.bert(**batch).last_hidden_state[batch.input_ids == tokenizer.mask_token_id]
    return model.cls(states).topk(k).indices.tolist()


def query():
    print(
        tokenizer.convert_ids_to_tokens(likeliest(["She deposited cheques at the [MASK]."], 10)[0])
    )


def answer(path):
    """It is given our lemmatiser and word classes, and its texts by length, for less padding."""
    import inlieu
    from inlieu.text.morphology import POS_OF_TAG

    readings = inlieu.load().morphology.readings
    lemmas = {
        (number, POS_OF_TAG[tag]): lemma
        for piece, number in tokenizer.get_vocab().items()
        for lemma, tag, _ in reversed(readings(piece))
    }
    requests = sorted(map(json.loads, lines(path)), key=lambda request: len(request["text"]))
    for first in range(0, len(requests), BATCH):
        batch = requests[first : first + BATCH]
        texts = [f"{r['text'][: r['start']]}[MASK]{r['text'][r['end'] :]}" for r in batch]
        for request, pieces in zip(batch, likeliest(texts, LISTED)):
            write_answer(request, filter(None, (lemmas.get((n, request["pos"])) for n in pieces)))


run(query, answer)
