"""The build, from dumps to one file."""

import gc
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgpack
import msgspec

import inlieu
from inlieu.bundle.container import Bundle, Sections, serialise
from inlieu.bundle.locate import built_path
from inlieu.errors import DataError
from inlieu.files import replacing
from inlieu.lexicon import Lexicon
from inlieu.text.tagger import pack_tagger
from inlieu_builder import frequency
from inlieu_builder.cache import cache_path, code_digest
from inlieu_builder.notice import ingredients, notice
from inlieu_builder.recipe import Recipe
from inlieu_builder.sources import SOURCES
from inlieu_builder.stages.align import align
from inlieu_builder.stages.gather import Gathered, digest, gather, tagged_text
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


def build(
    recipe: Recipe,
    files: Files,
    output: Path,
    domain: Path | None = None,
    syntax: Path | None = None,
) -> None:
    """Compile the sources' `files`. The output is opened first, so that a bad path fails at once."""
    inputs = [
        *(path for paths in files.values() for path in paths),
        *filter(None, (domain, syntax)),
    ]
    if output.exists() and any(map(output.samefile, inputs)):
        raise DataError(f"the bundle would overwrite its source {output}; write to another file")
    for path in files.get("glossary", ()):  # a slip in it should not wait for the dumps
        list(SOURCES["glossary"].read(path))
    if recipe.shrink and "glossary" in files:
        raise DataError("a shrunk bundle has no room for a glossary's words; use another recipe")
    frequency.SOURCE.set(recipe.frequencies)
    tuning = None
    if domain or syntax:
        from inlieu_builder.corpus.tuning import Tuning

        tuning = Tuning(domain, syntax)
    with replacing(output) as file:
        gc.disable()  # millions of long-lived tuples: collecting would double the time
        try:
            draft = _compile(recipe, files)
            if tuning:
                draft.sections.update(tuning.sections(draft.opened()))
                draft.manifest["thesauri"] = tuning.described()
            others = list(ingredients(recipe))
            draft.manifest["ingredients"] = [
                dict(zip(other._fields[:3], other)) for other in others
            ]
            draft.sections["notice"] = notice(draft.manifest["sources"], files, others)
            file.writelines(serialise(*draft))
        finally:
            gc.enable()


def publish(bundle: Path) -> None:
    """Make a built bundle this user's default. One placed by `inlieu install` lies elsewhere."""
    with replacing(built_path()) as file:
        file.write(bundle.read_bytes())


def _compile(recipe: Recipe, files: Files) -> Draft:
    if recipe.ranker is None:
        return dictionary(recipe, files)[0]
    public = {name: paths for name, paths in files.items() if name != "glossary"}
    general = _general(msgspec.structs.replace(recipe, encoder=False, shrink=None), public)
    general.manifest["recipe"] = msgspec.to_builtins(recipe)
    if recipe.shrink:
        from inlieu_builder.shrink import shrunk

        counts, sections = shrunk(general.opened(), recipe.shrink)
        sections["ranker.weights"] = msgpack.packb(load_weights("shrunk"))
        return Draft(
            general.manifest | {"counts": counts, "caches": recipe.shrink.caches}, sections
        )
    if recipe.encoder:
        from inlieu_builder.stages.encoder import encoder_sections

        general.sections.update(encoder_sections(general.opened(), tagged_text(files)))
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
    draft, gathered = dictionary(recipe, files)
    gathered.senses.clear()
    gc.collect()  # senses point at each other
    assert recipe.ranker
    draft.sections.update(ranker_sections(Tables(draft.opened(), gathered, recipe.ranker)))
    with replacing(kept) as file:
        file.writelines(serialise(*draft))
    return draft


def dictionary(
    recipe: Recipe, files: Files, numbered: Lexicon | None = None
) -> tuple[Draft, Gathered]:
    """Words, senses and the tagger, numbered as in `numbered`; and what the sources gave."""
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
    return Draft(manifest, sections | vocabulary.index_sections()), gathered
