"""A BERT-family checkpoint as an 8-bit ONNX graph, written straight from its weights: no PyTorch."""

import json
import re
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from inlieu.bundle.arrays import pack_array
from inlieu.bundle.container import Bundle, Sections, serialise
from inlieu.errors import DataError
from inlieu.network import Network

# DistilBERT's names, and those of old checkpoints, as BERT's
_RENAMED = {
    r"^(distil)?bert\.": "",
    r"^transformer\.": "encoder.",
    r"q_lin": "self.query",
    r"k_lin": "self.key",
    r"v_lin": "self.value",
    r"out_lin": "output.dense",
    r"sa_layer_norm": "attention.output.LayerNorm",
    r"ffn\.lin1": "intermediate.dense",
    r"ffn\.lin2": "output.dense",
    r"output_layer_norm": "output.LayerNorm",
    r"vocab_transform|cls\.predictions\.transform\.dense": "head.dense",
    r"vocab_layer_norm|cls\.predictions\.transform\.LayerNorm": "head.LayerNorm",
    r"vocab_projector\.bias|cls\.predictions\.bias": "head.bias",
    r"gamma$": "weight",
    r"beta$": "bias",
}


class Model(NamedTuple):
    name: str
    revision: str


MINILM = Model("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
# On CoInCo's dev split it ranks as well as bert-base-uncased, in half the time and 60% of the bytes.
DISTILBERT = Model("distilbert/distilbert-base-uncased", "12040accade4e8a0f71eabdb258fecc2e7e948be")


class Checkpoint:
    def __init__(self, model: Model) -> None:
        self.model = model

    def file(self, name: str) -> Path:
        from huggingface_hub import hf_hub_download

        try:
            return Path(hf_hub_download(self.model.name, name, revision=self.model.revision))
        except Exception as error:  # the hub's client raises its HTTP library's errors as they are
            reason = str(error).partition("\n")[0]
            raise DataError(
                f"cannot download {self.model.name} ({reason}); check the connection, "
                "or build without models: --recipe dictionary"
            ) from None

    @cached_property
    def weights(self) -> dict[str, np.ndarray]:
        weights = load_file(self.file("model.safetensors"))
        for pattern, name in _RENAMED.items():
            weights = {re.sub(pattern, name, key): value for key, value in weights.items()}
        return weights

    @property
    def embeddings(self) -> np.ndarray:
        """Of the word pieces. A masked language model also scores its outputs against them."""
        return self.weights["embeddings.word_embeddings.weight"]

    @cached_property
    def network(self) -> Network:
        return Network.of(Bundle(b"".join(serialise({}, self.sections()))))

    def sections(self) -> Sections:
        tokenizer = json.loads(self.file("tokenizer.json").read_bytes())
        tokenizer |= {"padding": None, "truncation": None}
        scales = np.abs(self.embeddings).max(1, keepdims=True) / 127
        return {
            "encoder.graph": self.graph(),
            "encoder.tokenizer": json.dumps(tokenizer).encode(),
            **pack_array("encoder.table", np.round(self.embeddings / scales).astype(np.int8)),
            **pack_array("encoder.scales", scales),
        }

    def graph(self) -> bytes:
        """From embedded pieces, unpadded, to a state for each; after the MLM head, if any."""
        config = json.loads(self.file("config.json").read_bytes())
        heads = config.get("num_attention_heads") or config["n_heads"]
        g = _Graph(self.weights)
        state = g.norm(g.embed(), "embeddings.LayerNorm")
        for n in range(config.get("num_hidden_layers") or config["n_layers"]):
            layer = f"encoder.layer.{n}"
            mixed = g.attend(state, f"{layer}.attention.self", heads)
            mixed = g.dense(mixed, f"{layer}.attention.output.dense")
            state = g.norm(g.op("Add", state, mixed), f"{layer}.attention.output.LayerNorm")
            inner = g.op("Gelu", g.dense(state, f"{layer}.intermediate.dense"))
            inner = g.dense(inner, f"{layer}.output.dense")
            state = g.norm(g.op("Add", state, inner), f"{layer}.output.LayerNorm")
        if "head.dense.weight" in self.weights:
            state = g.norm(g.op("Gelu", g.dense(state, "head.dense")), "head.LayerNorm")
        return g.finish(state)


class _Graph:
    _CONTRIB = "Gelu", "MultiHeadAttention", "DynamicQuantizeMatMul"  # ONNX Runtime's own

    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        self._weights = weights
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        domain = "com.microsoft" if kind in self._CONTRIB else ""
        output = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def _constant(self, value: np.ndarray) -> str:
        self._constants.append(numpy_helper.from_array(value, f"c{len(self._constants)}"))
        return self._constants[-1].name

    def embed(self) -> str:
        places = self._weights["embeddings.position_embeddings.weight"]
        types = self._weights.get("embeddings.token_type_embeddings.weight", np.zeros(1, "f"))
        places = places + types[0]
        length = self.op("Shape", "embedded", start=1, end=2)
        return self.op("Add", "embedded", self.op("Slice", places, np.zeros(1, np.int64), length))

    def dense(self, state: str, name: str) -> str:
        """Weights have 7 bits, since 8 overflow on x86 without VNNI. Each token is scaled alone."""
        weight, bias = self._weights[f"{name}.weight"].T, self._weights[f"{name}.bias"]
        scales = np.abs(weight).max(0) / 63
        quantised = np.ascontiguousarray(np.round(weight / scales), np.int8)
        peak = self.op("ReduceMax", self.op("Abs", state), axes=[-1])
        product = self.op("DynamicQuantizeMatMul", self.op("Div", state, peak), quantised, scales)
        return self.op("Add", self.op("Mul", product, peak), bias)

    def attend(self, state: str, name: str, heads: int) -> str:
        projections = (self.dense(state, f"{name}.{part}") for part in ("query", "key", "value"))
        return self.op("MultiHeadAttention", *projections, num_heads=heads)

    def norm(self, state: str, name: str) -> str:
        gain, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self.op("LayerNormalization", state, gain, bias, epsilon=1e-12)

    def finish(self, output: str) -> bytes:
        given, result = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, ["texts", "length", None])
            for name in ("embedded", output)
        )
        graph = helper.make_graph(self._nodes, "encoder", [given], [result], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()
