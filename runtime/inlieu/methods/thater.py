"""The vector model of Thater et al. (2011), section 3.2.1 of the thesis. It needs the `corpus` extra."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from inlieu.bundle.arrays import Array
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.tables import Index
from inlieu.caching import cached
from inlieu.errors import BundleError
from inlieu.methods.base import Ranking, Screen, by_score
from inlieu.methods.extended_lesk import ExtendedLesk
from inlieu.text.dependencies import Node, parsed, parser, triples
from inlieu.text.morphology import POS_OF_CLASS, Morphology
from inlieu.text.sentence import Occurrence, Sentence


class Thater(ExtendedLesk):
    """It ranks words and proposes none, so senses and candidates are extended Lesk's."""

    good_score = 0.05

    def __init__(
        self, inventory: Inventory, morphology: Morphology, screen: Screen, sources: int
    ) -> None:
        super().__init__(inventory, morphology, screen, sources)
        bundle = inventory.bundle
        if "syntax.starts" not in bundle:
            raise BundleError(
                f"{bundle.path} has no syntactic vectors; build it with --syntax THESAURUS"
            )
        self._words = Index(bundle, "syntax.words")
        self._relations = Index(bundle, "syntax.relations")
        for part in "starts", "columns":  # SciPy trusts its indices
            bundle.checked(f"syntax.{part}")
        starts, cells, weights = (
            Array.read(bundle, f"syntax.{p}").values for p in ("starts", "columns", "weights")
        )
        features, columns = np.unique(cells, return_inverse=True)
        self._kinds, self._others = np.divmod(features, len(self._words))
        vectors = sparse.csr_array((weights.astype(np.float32), columns, starts))
        lengths = np.sqrt(vectors.power(2).sum(1)) + 1e-9
        self._vectors = (sparse.diags_array(1 / lengths) @ vectors).tocsr()

    def substitutes(self, target: Occurrence) -> Ranking:
        words, _, senses, sources = super().substitutes(target)
        scores = self.score(target, list(map(self.inventory.spelling, words)))
        return by_score(dict(zip(words, zip(scores, senses, sources))))

    def score(self, target: Occurrence, candidates: Sequence[str]) -> Sequence[float]:
        """The cosine of each candidate's own vector with the target's in context."""
        rows = [self._words.number(f"{word} {target.pos}") for word in (target.lemma, *candidates)]
        if rows[0] is None:
            return [0.0] * len(candidates)
        vector = self._contextualised(rows[0], target)
        vector /= np.linalg.norm(vector).clip(1e-9)
        cosines = self._vectors[[row or 0 for row in rows[1:]]] @ vector
        return [0.0 if row is None else cosine for row, cosine in zip(rows[1:], cosines.tolist())]

    def _contextualised(self, row: int, target: Occurrence) -> np.ndarray:
        """Each dimension (r, w') is reweighted by how like w' the target's own neighbour under r is."""
        own = self._vectors[[row]]
        weights = np.zeros(own.nnz)
        nodes = self._parse(target.context.sentence)
        for place, relation, other in triples(nodes):
            neighbour = self._words.number(
                f"{nodes[other].lemma} {POS_OF_CLASS[nodes[other].kind]}"
            )
            if target.first <= place <= target.last and neighbour is not None:
                alike = self._kinds[own.indices] == self._relations.number(relation)
                others = self._vectors[self._others[own.indices[alike]]]
                weights[alike] += (others @ self._vectors[[neighbour]].T).toarray().ravel()
        vector = np.zeros(self._vectors.shape[1], np.float32)
        vector[own.indices] = own.data * weights if weights.any() else own.data
        return vector

    @cached(16)
    def _parse(self, sentence: Sentence) -> list[Node]:
        from spacy.tokens import Doc

        words = [form.encode(errors="replace").decode() or " " for form in sentence.forms]
        return parsed(parser()(Doc(parser().vocab, words)))
