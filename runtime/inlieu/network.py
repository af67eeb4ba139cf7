"""Running an ONNX encoder: for the builder, and for the `encoder` method. Nothing else needs it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from inlieu.caching import cached

BATCH = 1024  # word pieces
MAX_PIECES = 8  # of one token; what has more is an address or a number, and is cut short


class Network:
    def __init__(self, graph: bytes, tokenizer: str) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        plain = Tokenizer.from_str(tokenizer)
        plain.padding = plain.truncation = None
        self._tokenizer = plain.compile()
        self.start, self.mask, self.end = self._tokenizer.encode("[MASK]").ids

    @cached(1 << 16)
    def pieces(self, text: str) -> list[int]:
        plain = (
            text[:200].lower().encode(errors="replace").decode()
        )  # in lower case "[MASK]" is just text
        return list(self._tokenizer.encode(plain, add_special_tokens=False).ids)[:MAX_PIECES]

    def states(self, texts: Sequence[Sequence[int]]) -> Iterator[tuple[list[int], np.ndarray]]:
        """Which texts, and their states. Texts of one length run together, so none is padded."""
        by_length = defaultdict(list)
        for row, pieces in enumerate(texts):
            by_length[len(pieces)].append(row)
        for length, rows in by_length.items():
            step = max(1, BATCH // (length + 2))
            for first in range(0, len(rows), step):
                batch = rows[first : first + step]
                given = np.array([[self.start, *texts[row], self.end] for row in batch], np.int64)
                yield batch, self._session.run(None, {"pieces": given})[0][:, 1:-1]
