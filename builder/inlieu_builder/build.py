"""The build, from dumps to one file."""

import gc
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec

import inlieu
from inlieu.bundle.container import Bundle, Sections, serialise
from inlieu.bundle.locate import built_path
from inlieu.errors import DataError
from inlieu.files import replacing
from inlieu.lexicon import Lexicon
from inlieu.text.tagger import pack_tagger
from inlieu_builder.cache import cache_path, code_digest
from inlieu_builder.recipe import Recipe
from inlieu_builder.records import WordList
from inlieu_builder.sources import SOURCES
from inlieu_builder.stages.align import align
from inlieu_builder.stages.gather import digest, gather
from inlieu_builder.stages.prune import prune
from inlieu_builder.stages.senses import sense_sections
from inlieu_builder.stages.words import Vocabulary
from inlieu_builder.weights import load_weights

Files = Mapping[str, list[Path]]


class Draft(NamedTuple):
    manifest: dict[str, Any]
    sections: Sections

    @classmethod
    def of(cls, bundle: Bundle) -> "Draft":
        manifest = {
            key: value for key, value in bundle.manifest.items() if key not in ("sections", "size")
        }
        return cls(
            manifest, {name: bytes(bundle.checked(name)) for name in bundle.manifest["sections"]}
        )

    def opened(self) -> Lexicon:
        """The runtime over what is made so far, so that the builder runs the runtime's own code."""
        return Lexicon(Bundle(b"".join(serialise(*self))))


def build(recipe: Recipe, files: Files, output: Path) -> None:
    """Compile the sources' `files`. The output is opened first, so that a bad path fails at once."""
    if output.exists() and any(output.samefile(path) for paths in files.values() for path in paths):
        raise DataError(f"the bundle would overwrite its source {output}; write to another file")
    for path in files.get("glossary", ()):  # a slip in it should not wait for the dumps
        list(SOURCES["glossary"].read(path))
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


def _compile(recipe: Recipe, files: Files) -> Draft:
    if recipe.ranker is None:
        return dictionary(recipe, files)[0]
    general = _general(recipe, {name: paths for name, paths in files.items() if name != "glossary"})
    if "glossary" not in files:
        return general
    # A glossary's words and senses are numbered after all others, so the learned tables still hold.
    manifest, sections = dictionary(recipe, files, general.opened())[0]
    return Draft(general.manifest | manifest, general.sections | sections)


def _general(recipe: Recipe, files: Files) -> Draft:
    """The bundle of the public sources. It takes minutes, so it is kept for the next build."""
    from inlieu_builder.stages.ranker import Tables, ranker_sections

    sources = [
        (name, [path.name for path in paths], digest(paths)) for name, paths in files.items()
    ]
    kept = cache_path("bundles", (code_digest(), msgspec.to_builtins(recipe), sources))
    if kept.exists():
        return Draft.of(Bundle.open(kept))
    draft, lists = dictionary(recipe, files)
    gc.collect()  # senses point at each other
    assert recipe.ranker
    draft.sections.update(ranker_sections(Tables(draft.opened(), lists, recipe.ranker)))
    with replacing(kept) as file:
        file.writelines(serialise(*draft))
    return draft


def dictionary(
    recipe: Recipe, files: Files, numbered: Lexicon | None = None
) -> tuple[Draft, list[tuple[int, WordList]]]:
    """Words, senses and the tagger, numbered as in `numbered`; and the sources' word lists."""
    gathered = gather(files, recipe.min_zipf)
    merged = align(gathered)
    if recipe.own_senses is not None:
        prune(merged, recipe.own_senses)
    vocabulary = Vocabulary(merged, gathered, numbered.inventory if numbered else None)
    counts = {
        "words": len(vocabulary.numbers),
        "entries": len(merged.entries),
        "senses": len(merged.senses),
    }
    manifest = {
        "inlieu": inlieu.__version__,
        "recipe": msgspec.to_builtins(recipe),
        "sources": gathered.sources,
        "counts": counts,
    }
    sections = vocabulary.index_sections() | vocabulary.record_sections()
    sections |= pack_tagger(load_weights("tagger"))
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "draft.inlieu")
        path.write_bytes(b"".join(serialise(manifest, sections)))
        sections |= sense_sections(vocabulary, path)
    return Draft(manifest, sections | vocabulary.index_sections()), gathered.lists
