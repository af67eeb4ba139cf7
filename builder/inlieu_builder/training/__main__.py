"""`python -m inlieu_builder.training NAME`: refit one file of weights."""

from pathlib import Path

import click

import inlieu
from inlieu.files import source_folder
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


main()
