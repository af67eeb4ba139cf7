"""`python -m inlieu_builder.training NAME`: refit one file of weights."""

import gc
from functools import partial
from pathlib import Path

import click

import inlieu
from inlieu.bundle.container import Sections
from inlieu.evaluation.coinco import read_coinco
from inlieu.evaluation.ls07 import read_ls07
from inlieu.files import source_folder
from inlieu_builder.build import Draft
from inlieu_builder.recipe import RankerSizes, load_recipe
from inlieu_builder.shrink import shrunk
from inlieu_builder.stages.encoder import EncoderTables
from inlieu_builder.stages.gather import find_sources, gather
from inlieu_builder.stages.ranker import Tables
from inlieu_builder.weights import save_weights


@click.group()
def main() -> None:
    """Refit the committed weights. The bundle and sources are found as the commands find them."""


@main.command()
def tagger() -> None:
    """Needs spaCy's en_core_web_sm, and masc_tagged from NLTK's data."""
    import nltk

    from inlieu_builder.training.tagger import train

    masc = Path(str(nltk.data.find("corpora/masc_tagged")))
    save_weights("tagger", train(inlieu.load(), source_folder(), masc))


@main.command()
@click.option("--encoder/--no-encoder", default=True, help="Also refit the encoder method.")
def ranker(encoder: bool) -> None:
    """Needs CoInCo, SemCor and the bundle's sources. LS07's trial set is scored if it is there."""
    from inlieu_builder.training.ranker import fit_combination, held_out_draft

    gc.disable()
    lexicon, recipe, folder = inlieu.load(), load_recipe("default"), source_folder()
    sizes = load_recipe("small").shrink
    assert sizes
    tables = Tables(lexicon, gather(find_sources(recipe, folder), recipe.min_zipf), RankerSizes())
    dev = [item for item in read_coinco(None).split("dev") if not item.problematic]
    trial = [item for file in folder.glob("ls07/*trial.xml") for item in read_ls07(file)[1]]
    draft = held_out_draft(tables, dev, trial)

    fit = partial(fit_combination, tables, dev, trial)
    print("The ranker")
    save_weights("ranker", fit("ranker", draft, tables.sense_sections))

    def small(held: frozenset[int]) -> Sections:
        full = Draft(draft.manifest, draft.sections | tables.sense_sections(held))
        return shrunk(full.opened(), sizes)[1]

    print("The ranker, shrunk")
    save_weights("shrunk", fit("ranker", Draft(draft.manifest, small(frozenset())), small))
    if encoder:
        more = EncoderTables(draft.opened(), tables.tagged)
        draft.sections.update(more.sections())

        def remade(held: frozenset[int]) -> Sections:
            return tables.sense_sections(held) | more.sense_sections(held)

        print("The encoder")
        save_weights("encoder", fit("encoder", draft, remade))


main()
