"""Refit the ranker's two models from CoInCo's dev split, and show what each feature is worth."""

from collections.abc import Sequence

import msgpack

from inlieu.cli import display
from inlieu.evaluation.items import AnyItem
from inlieu.evaluation.systems import Ours
from inlieu.lexicon import Lexicon
from inlieu.methods import method_class
from inlieu.methods.ranker import PRIOR_FEATURES
from inlieu_builder.build import Draft
from inlieu_builder.ranker.candidates import Selector
from inlieu_builder.stages.ranker import Tables, candidate_sections
from inlieu_builder.training import context
from inlieu_builder.training.pairs import FOLDS, PairData
from inlieu_builder.weights import save_weights


def held_out_draft(tables: Tables, dev: Sequence[AnyItem], others: Sequence[AnyItem]) -> Draft:
    """Fit and save the pair model. The draft has candidates for these items' lemmas, scored unseen."""
    reader = Ours(tables.dictionary, "extended-lesk", 1)
    data = PairData(tables, [(target, item.gold) for target, item in zip(reader.targets(dev), dev)])
    save_weights("pairs", {"features": data.features, "trees": data.fit().model_to_string()})
    boosters = [data.fit(number) for number in range(FOLDS)]
    more = {target[:2] for target in reader.targets(others)} - {
        target[:2] for target in reader.targets(dev)
    }
    selector = Selector(tables.graph, tables.meanings, tables.senses)
    draft = Draft.of(tables.dictionary.bundle)
    draft.sections.update(tables.sections())
    draft.sections.update(
        candidate_sections(
            (pos, *selected)
            for pos, tier, block in data.blocks + data.blocks_under(-1, more)
            for selected in selector.select(pos, tier, block, data.held_out_scores(block, boosters))
        )
    )
    return draft


def fit_combination(
    draft: Draft, method: str, dev: Sequence[AnyItem], trial: Sequence[AnyItem]
) -> None:
    """Fit and save a method's weights. `trial` is scored and never fitted."""
    groups: dict[str, tuple[str, ...]] = method_class(method).context_groups  # type: ignore[attr-defined]
    contextual = [name for names in groups.values() for name in names]
    names = [*PRIOR_FEATURES, *contextual]
    zeros = {f"{head} {pos}": [0.0] * len(names) for head in ("suggest", "rank") for pos in "nvar"}
    draft.sections[f"{method}.weights"] = msgpack.packb(zeros)
    lexicon: Lexicon = draft.opened()
    ours, theirs = context.cases(lexicon, method, dev), context.cases(lexicon, method, trial)
    fitted = {head: context.fit(data, names) for head, data in ours.items()}
    save_weights(
        method,
        {
            f"{head} {pos}": row.round(4).tolist()
            for head, rows in fitted.items()
            for pos, row in rows.items()
        },
    )
    rows = [["features", "dev ranking GAP", "dev P@1", "LS07 ranking GAP", "LS07 P@1"]]
    for title, without in {
        "all": (),
        **{f"without {k}": v for k, v in groups.items()},
        "no context": contextual,
    }.items():
        figures = [
            context.cross_validated(ours[head], names, without)[i]
            for i, head in enumerate(("rank", "suggest"))
        ]
        for i, head in enumerate(("rank", "suggest")) if trial else ():
            figures.append(
                100
                * context.scores(theirs[head], context.fit(ours[head], names, without))[:, i].mean()
            )
        rows.append([title, *(f"{figure:.1f}" for figure in figures)])
    display.table(rows)
