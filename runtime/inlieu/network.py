"""Running an ONNX encoder: for the builder, and for the `encoder` method. Nothing else needs it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from inlieu.bundle.arrays import Array
from inlieu.bundle.container import Bundle
from inlieu.caching import cached

BATCH = 1024  # word pieces
WINDOW = 256  # pieces of a long sentence that one pass answers for
MARGIN = 32  # and those that it sees on each side
MAX_PIECES = 8  # of one token; what has more is an address or a number, and is cut short


class Network:
    """The embeddings of the word pieces stay outside the graph, mapped, to score outputs as well."""

    def __init__(self, graph: bytes, tokenizer: str, table: np.ndarray, scales: np.ndarray) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        plain: Any = Tokenizer.from_str(tokenizer)
        # Version 1 compiles a tokenizer first. transformers still pins the versions before it.
        self._tokenizer = getattr(plain, "compile", lambda: plain)()
        special: list[int] = self._tokenizer.encode("[MASK]").ids
        self.start, self.mask, self.end = special
        self._table, self._scales = table, scales
        common_words = np.arange(2000, min(len(table), 4000))
        self.centre = self.embedded(common_words).mean(0)

    @classmethod
    def of(cls, bundle: Bundle) -> "Network":
        graph, tokenizer = (
            bytes(bundle.checked(f"encoder.{name}")) for name in ("graph", "tokenizer")
        )
        table, scales = (
            Array.read(bundle, f"encoder.{name}").values for name in ("table", "scales")
        )
        return cls(graph, tokenizer.decode(), table, scales)

    def embedded(self, pieces: np.ndarray) -> np.ndarray:
        return self._table.take(pieces, 0) * self._scales.take(pieces, 0)

    @cached(1 << 16)
    def pieces(self, text: str) -> list[int]:
        plain = text[:200].lower().encode(errors="replace").decode()  # so "[MASK]" is just text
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
                given = self.embedded(
                    np.array([[self.start, *texts[row], self.end] for row in batch])
                )
                yield batch, self._session.run(None, {"embedded": given})[0][:, 1:-1]

    def token_states(self, sentences: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """For each sentence, token x dimension: the mean state of each token's pieces."""
        tokens = [[self.pieces(form) or [self.mask] for form in forms] for forms in sentences]
        joined = [[piece for token in sentence for piece in token] for sentence in tokens]
        windows = [
            (n, start) for n, pieces in enumerate(joined) for start in range(0, len(pieces), WINDOW)
        ]
        found: list[dict[int, np.ndarray]] = [{} for _ in sentences]
        texts = [joined[n][max(0, at - MARGIN) : at + WINDOW + MARGIN] for n, at in windows]
        for rows, states in self.states(texts):
            for (number, start), state in zip(map(windows.__getitem__, rows), states):
                found[number][start] = state[min(start, MARGIN) :][:WINDOW]
        result = []
        for sentence, parts in zip(tokens, found):
            sizes = list(map(len, sentence))
            sums = np.add.reduceat(
                np.vstack([parts[at] for at in sorted(parts)]), [0, *accumulate(sizes[:-1])]
            )
            result.append((sums / np.array(sizes, np.float32)[:, None]).astype(np.float16))
        return result
