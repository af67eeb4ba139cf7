"""Recipes: short TOML files that say what a bundle is made of."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from inlieu.errors import DataError
from inlieu_builder.packaged import DATA
from inlieu_builder.sources import SOURCES

Count = Annotated[int, msgspec.Meta(ge=1)]
Words = Annotated[int, msgspec.Meta(ge=100, le=60_000)]
Share = Annotated[float, msgspec.Meta(gt=0, le=1)]
Dimensions = Annotated[int, msgspec.Meta(ge=8, le=192)]


class RankerSizes(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    words: Words = 55_000  # the commonest, which get vectors
    words_with_senses: Count = 22_000  # the commonest, whose senses get vectors too
    dimensions: Dimensions = 80  # of the vectors for meaning
    fit_dimensions: Dimensions = 24  # and of those for fit in a slot
    bigrams: Count = 1_600_000  # each direction counts


class Shrink(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    words: Words  # the commonest, which all stay
    lemmas: Words  # among these, so do the lemmas that are safe
    senses: Annotated[int, msgspec.Meta(ge=0)]  # the commonest, which keep their vectors
    dimensions: Dimensions
    fit_dimensions: Dimensions
    neighbours: Count  # the commonest lemmas, which keep the vectors of their roles
    bigrams: Count
    candidates: Share  # of each lemma's
    caches: Share  # of their usual size, at run time


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    sources: tuple[str, ...]  # the first is the backbone, into whose senses the others are merged
    min_zipf: float = 0.0  # a rarer word is left out, unless the backbone has it
    own_senses: int | None = None  # how many senses to keep of those that the backbone lacks
    ranker: RankerSizes | None = None
    encoder: bool = False
    shrink: Shrink | None = None
    frequencies: Literal["wordfreq", "sphinx"] = "wordfreq"


def load_recipe(name: str) -> Recipe:
    """One of ours by its name, or any by its path."""
    ours = {path.stem: path for path in sorted((DATA / "recipes").glob("*.toml"))}
    path = ours.get(name, Path(name))
    if not path.is_file():
        raise DataError(
            f"there is no recipe {name!r}; give a TOML file or one of {', '.join(ours)}"
        )
    try:
        recipe = msgspec.toml.decode(path.read_text("utf-8-sig"), type=Recipe)
    except ValueError as error:
        raise DataError(f"{path} is not a recipe: {error}") from None
    if not recipe.sources or len(set(recipe.sources) & set(SOURCES)) < len(recipe.sources):
        raise DataError(f"{path} must list sources, each once, from among {', '.join(SOURCES)}")
    if (recipe.encoder or recipe.shrink) and not recipe.ranker:
        raise DataError(
            f"{path} needs a [ranker] table, which the encoder and shrinking start from"
        )
    if recipe.shrink and recipe.encoder:
        raise DataError(f"{path} cannot both shrink and have an encoder")
    return recipe
