"""Refit the ranker's two models from CoInCo's dev split, and show what each feature is worth."""

from collections.abc import Sequence

import msgpack
import numpy as np

from inlieu.cli import display
from inlieu.evaluation.items import AnyItem
from inlieu.evaluation.systems import Ours
from inlieu.lexicon import Lexicon
from inlieu.methods import method_class
from inlieu.methods.listed import LISTED_FEATURES
from inlieu.methods.ranker import Ranker
from inlieu.methods.sense_model import FEATURES
from inlieu.methods.stored import STORED_FEATURES
from inlieu_builder.build import Draft
from inlieu_builder.ranker.candidates import Selector, blocks
from inlieu_builder.stages.ranker import Tables, candidate_sections
from inlieu_builder.training import context, linear, senses
from inlieu_builder.training.pairs import FOLDS, PairData
from inlieu_builder.weights import save_weights

COMMONEST = 3000  # words, which are most of those that the sense model is fitted on


def named_lemmas(lexicon: Lexicon, items: Sequence[AnyItem]) -> set[tuple[str, str]]:
    """The entries whose candidates are read in ranking these items: their targets and gold words."""
    targets = Ours(lexicon, "extended-lesk", 1).targets(items)
    return {
        (word, target.pos)
        for item, target in zip(items, targets)
        for word in (
            target.lemma,
            *(lexicon.candidate_lemma(word, target.pos) for word in item.gold),
        )
    }


def held_out_draft(tables: Tables, dev: Sequence[AnyItem], others: Sequence[AnyItem]) -> Draft:
    """Fit and save the pair model. In the draft, the commonest lemmas and those that these items
    name have candidates, each scored by a model that has not seen it.
    """
    reader = Ours(tables.dictionary, "extended-lesk", 1)
    data = PairData(tables, [(target, item.gold) for target, item in zip(reader.targets(dev), dev)])
    save_weights("pairs", {"features": data.features, "trees": data.fit().model_to_string()})
    boosters = [data.fit(number) for number in range(FOLDS)]
    wanted = {(word, pos) for word in tables.graph.words[:COMMONEST] for pos in "nvar"}
    wanted |= named_lemmas(tables.dictionary, [*dev, *others])
    selector = Selector(tables.graph, tables.meanings, tables.senses)
    draft = Draft.of(tables.dictionary.bundle)
    draft.sections.update(tables.sections())
    draft.sections.update(
        candidate_sections(
            (pos, *selected)
            for pos, tier, block in blocks(tables.graph, tables.vectors, tables.senses, wanted)
            for selected in selector.select(pos, tier, block, data.held_out_scores(block, boosters))
        )
    )
    return draft


def fit_combination(
    tables: Tables,
    dev: Sequence[AnyItem],
    trial: Sequence[AnyItem],
    method: str,
    draft: Draft,
    remade: senses.Remade,
) -> dict[str, list[float]]:
    """Fit a method's linear weights, and print their ablation. `trial` is never fitted."""
    kind = method_class(method)
    assert issubclass(kind, Ranker)
    groups = kind.meaning_features | kind.local_features
    contextual = [name for names in groups.values() for name in names]
    local = sum(map(len, kind.local_features.values()))
    names = {"rank": [*LISTED_FEATURES, *contextual], "suggest": [*STORED_FEATURES, *contextual]}
    weights: dict[str, list[float]] = {}

    def adopt(head: str, rows: dict[str, np.ndarray]) -> None:
        weights.update({f"{head} {key}": row.round(5).tolist() for key, row in rows.items()})
        draft.sections[f"{method}.weights"] = msgpack.packb(weights)

    # Senses are judged by how their substitutes fit, and substitutes by their senses. So the fit is
    # weighed first, with senses at their priors; then the senses; then everything.
    for head, features in names.items():
        adopt(head, dict.fromkeys("nvar", np.zeros(len(features))))
    adopt("fit", dict.fromkeys("nvar", np.zeros(local)))
    adopt("senses", dict.fromkeys("nvar", np.eye(len(FEATURES) + kind.more_sense_features)[0]))
    first = context.cases(draft.opened(), method, dev, ["suggest"])["suggest"]
    alone = context.fit(first, names["suggest"], kind.meaning_features["senses"])
    adopt("fit", {pos: row[-local:] for pos, row in alone.items()})
    adopt("senses", linear.fit(senses.groups(draft, method, tables.tagged, remade)))
    ours, theirs = (context.cases(draft.opened(), method, items) for items in (dev, trial))
    for head, data in ours.items():
        adopt(head, context.fit(data, names[head]))
    # A candidate as good as those that two people named, on average, scores one half.
    named = [(weights[f"rank {g.pos}"] @ g.features)[g.counts > 1] for g, _, _ in ours["rank"]]
    adopt("rank", {"centre": np.concatenate(named).mean(keepdims=True)})

    rows = [["features", "dev ranking GAP", "LS07", "dev P@1", "LS07"]]
    settings = {
        "all": (),
        **{f"without {name}": group for name, group in groups.items()},
        "no context": contextual,
    }
    for title, without in settings.items():
        rows.append([title])
        for measure, head in enumerate(names):
            rows[-1].append(
                f"{context.cross_validated(ours[head], names[head], without)[measure]:.1f}"
            )
            scores = context.scores(theirs[head], context.fit(ours[head], names[head], without))
            rows[-1].append(f"{100 * scores[:, measure].mean():.1f}" if trial else "")
    display.table(rows)
    return weights
