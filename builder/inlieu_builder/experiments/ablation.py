"""What each source is worth to the ranker, and what its guards cost: its candidates gathered and
scored again without them.
"""

import inlieu
from inlieu.bundle.inventory import ALL_SOURCES
from inlieu.cli import display
from inlieu.evaluation import protocols
from inlieu.evaluation.coinco import read_coinco
from inlieu.evaluation.systems import Ours
from inlieu.files import source_folder
from inlieu_builder.build import Draft
from inlieu_builder.recipe import RankerSizes, load_recipe
from inlieu_builder.stages.gather import find_sources, gather
from inlieu_builder.stages.ranker import Tables, scored_candidates
from inlieu_builder.training.ranker import named_lemmas


def main() -> None:
    lexicon, recipe, corpus = inlieu.load(), load_recipe("default"), read_coinco(None)
    tables = Tables(
        lexicon, gather(find_sources(recipe, source_folder()), recipe.min_zipf), RankerSizes()
    )
    sound = [item for item in corpus.items if not item.problematic]
    test = [item for item in corpus.split("test") if not item.problematic]
    single, pools = protocols.single_words(test), protocols.pools(protocols.single_words(sound))
    groups = {item.group for item in test}
    wanted = named_lemmas(lexicon, [item for item in sound if item.group in groups])
    rows = [["candidates", "ranking GAP", "P@1"]]
    unguarded = Draft.of(lexicon.bundle)
    del unguarded.sections["words.guards"]
    settings = [
        ("without guards", unguarded, ALL_SOURCES),
        *((title, Draft.of(lexicon.bundle), bits) for title, bits in tables.poorer().items()),
    ]
    for title, draft, sources in settings:
        tables.graph.inventory = draft.opened().inventory
        draft.sections.update(scored_candidates(tables, wanted, sources))
        system = Ours(draft.opened(), "ranker", None)
        ranking = protocols.ranking(single, system.orders(single, pools)).totals()
        generation = protocols.generation(test, system.substitutes(test, "safe")).totals()
        rows.append([title, f"{ranking['gap']:.1f}", f"{generation['p@1']:.1f}"])
    display.table(rows)


if __name__ == "__main__":
    main()
