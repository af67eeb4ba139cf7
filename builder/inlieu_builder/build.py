"""The build, from dumps to one file."""

import gc
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from inlieu.bundle.container import Sections, serialise
from inlieu.bundle.locate import built_path
from inlieu.errors import DataError
from inlieu.files import replacing
from inlieu.text.tagger import pack_tagger
from inlieu_builder.recipe import Recipe
from inlieu_builder.stages.align import align
from inlieu_builder.stages.gather import gather
from inlieu_builder.stages.senses import sense_sections
from inlieu_builder.stages.words import Vocabulary
from inlieu_builder.weights import load_weights


def build(recipe: Recipe, files: Mapping[str, list[Path]], output: Path) -> None:
    """Compile the sources' `files`. The output is opened first, so that a bad path fails at once."""
    if output.exists() and any(output.samefile(path) for paths in files.values() for path in paths):
        raise DataError(f"the bundle would overwrite its source {output}; write to another file")
    with replacing(output) as file:
        gc.disable()  # millions of long-lived tuples: collecting would double the time
        try:
            file.writelines(serialise(*_compile(recipe, files)))
        finally:
            gc.enable()


def publish(bundle: Path) -> None:
    """Make a built bundle this user's default. One placed by `inlieu install` lies elsewhere."""
    with replacing(built_path()) as file:
        file.write(bundle.read_bytes())


def _compile(recipe: Recipe, files: Mapping[str, list[Path]]) -> tuple[dict[str, Any], Sections]:
    gathered = gather(files, recipe.min_zipf)
    dictionary = align(gathered)
    vocabulary = Vocabulary(dictionary, gathered)
    manifest = {
        "recipe": msgspec.to_builtins(recipe),
        "sources": gathered.sources,
        "counts": {"entries": len(dictionary.entries), "senses": len(dictionary.senses)},
    }
    sections = vocabulary.index_sections() | vocabulary.record_sections()
    sections |= pack_tagger(load_weights("tagger"))
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        draft = Path(folder, "draft.inlieu")
        draft.write_bytes(b"".join(serialise(manifest, sections)))
        sections |= sense_sections(vocabulary, draft)
    sections |= vocabulary.index_sections()
    return manifest, sections
