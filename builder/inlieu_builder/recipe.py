"""Recipes: short TOML files that say what a bundle is made of."""

from pathlib import Path
from typing import Annotated

import msgspec

from inlieu.errors import DataError
from inlieu_builder.packaged import DATA
from inlieu_builder.sources import SOURCES

Count = Annotated[int, msgspec.Meta(ge=1)]
Dimensions = Annotated[int, msgspec.Meta(ge=8, le=192)]


class RankerSizes(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    words: Annotated[int, msgspec.Meta(ge=100, le=65_000)] = (
        55_000  # the commonest, which get vectors
    )
    words_with_senses: Count = 25_000  # the commonest, whose senses get vectors too
    dimensions: Dimensions = 96  # of the vectors for meaning
    fit_dimensions: Dimensions = 64  # and of those for fit in a slot
    bigrams: Count = 600_000
    candidates: Annotated[float, msgspec.Meta(ge=0.1, le=1)] = 1.0  # the share of them to store


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    sources: tuple[str, ...]  # the first is the backbone, into whose senses the others are merged
    min_zipf: float = (
        0.0  # other sources' words are left out if rarer, unless the backbone has them
    )
    own_senses: int | None = None  # how many senses to keep of those that the backbone lacks
    ranker: RankerSizes | None = None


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
    return recipe
