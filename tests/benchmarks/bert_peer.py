"""bert-base-uncased in transformers, masked once for each target, as its users run it."""

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

NAME = "google-bert/bert-base-uncased"
BATCH = 32


class Peer:
    def __init__(self):
        self.tokenizer = AutoTokenizer.from_pretrained(NAME)
        self.model = AutoModelForMaskedLM.from_pretrained(NAME).eval()

    @torch.inference_mode()
    def probabilities(self, targets):
        """For each (tokens, index), over the word pieces. Give them by length, for less padding."""
        for first in range(0, len(targets), BATCH):
            texts = [
                " ".join([*t[:i], "[MASK]", *t[i + 1 :]]) for t, i in targets[first : first + BATCH]
            ]
            batch = self.tokenizer(texts, return_tensors="pt", padding=True)
            states = self.model.bert(**batch).last_hidden_state
            yield from self.model.cls(
                states[batch.input_ids == self.tokenizer.mask_token_id]
            ).softmax(-1)


if __name__ == "__main__":
    peer = Peer()
    best = next(peer.probabilities([("She deposited cheques at the bank .".split(), 5)])).topk(10)
    print(peer.tokenizer.convert_ids_to_tokens(best.indices.tolist()))
