"""The builder's commands. Their modules are imported late, so that `--help` needs no extra."""

import sys
from pathlib import Path

import click

from inlieu.bundle.container import Bundle
from inlieu.bundle.locate import built_path, find_bundle
from inlieu.cli import display
from inlieu.cli.bundles import counts
from inlieu.errors import InlieuError
from inlieu.files import source_folder

_sources = click.option(
    "--sources", metavar="FOLDER", help="The source folder [default: INLIEU_SOURCES]."
)
_file = click.Path(exists=True, dir_okay=False, path_type=Path)
_thesaurus = click.Path(exists=True, path_type=Path)
_recipe = click.option("--recipe", default="default", metavar="NAME|FILE", help="What to compile.")


@click.command("build")
@_sources
@_recipe
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write this file alone."
)
@click.option(
    "--glossary", "glossaries", multiple=True, type=_file, help="Your own terms: CSV or TSV."
)
@click.option("--domain", type=_thesaurus, help="Tune to this file from `inlieu thesaurus`.")
@click.option("--syntax", type=_thesaurus, help="Store such a file's vectors, for --method thater.")
@click.option("--install", is_flag=True, help="With -o: also make it this user's default bundle.")
def build_command(
    sources: str | None,
    recipe: str,
    output: Path | None,
    glossaries: tuple[Path, ...],
    domain: Path | None,
    syntax: Path | None,
    install: bool,
) -> None:
    """Compile a bundle. Without -o it becomes this user's default one."""
    from inlieu_builder.build import build, publish
    from inlieu_builder.recipe import load_recipe
    from inlieu_builder.stages.gather import find_sources

    if (recipe != "default" or glossaries or domain or syntax) and not output:
        raise InlieuError("a custom bundle does not replace the default one; name it with -o FILE")
    folder = source_folder(sources)
    if sources and not folder.is_dir():
        raise InlieuError(f"there is no source folder {folder}; `inlieu fetch` fills one")
    chosen = load_recipe(recipe)
    path = output or built_path()
    files = find_sources(chosen, folder) | ({"glossary": list(glossaries)} if glossaries else {})
    build(chosen, files, path, domain, syntax)
    if install and output:
        publish(output)
    bundle = Bundle.open(path)
    compiled = {source["name"]: counts(source["counts"]) for source in bundle.manifest["sources"]}
    absent = {name: f"absent; `inlieu fetch {name}` gets it" for name in chosen.sources}
    display.table((absent | compiled).items(), ["bold"])
    print(f"Wrote {path}: {bundle.size / 1e6:.1f} MB, {counts(bundle.manifest['counts'])}")
    if (install or not output) and find_bundle() != built_path():
        display.note(f"Queries will still use {find_bundle()}, which comes first.")


@click.command("fetch")
@click.argument("names", nargs=-1)
@_sources
@_recipe
@click.option(
    "--mirror", metavar="URL", help="Take each file from URL/NAME/FILE, not from its publisher."
)
@click.option(
    "--contact",
    metavar="EMAIL|URL",
    envvar="INLIEU_CONTACT",
    default="",
    help="Tell the publishers how to reach you, as Wikimedia asks [default: INLIEU_CONTACT].",
)
@click.option("-y", "--yes", is_flag=True, help="Do not ask before downloading.")
def fetch_command(
    names: tuple[str, ...],
    sources: str | None,
    recipe: str,
    mirror: str | None,
    contact: str,
    yes: bool,
) -> None:
    """Download dumps and data sets: NAMES, or the recipe's and the evaluation sets."""
    from inlieu_builder.fetch import EVALUATION_SETS, fetch, missing
    from inlieu_builder.recipe import load_recipe

    if not (contact.isascii() and contact.isprintable()):
        raise InlieuError("--contact goes into an HTTP header; write it in ASCII, on one line")
    folder = source_folder(sources)
    wanted = missing(names or (*load_recipe(recipe).sources, *EVALUATION_SETS), folder)
    if not wanted:
        print(f"{folder} has them all")
        return
    display.table(
        ([name, file.name, f"about {file.megabytes:,} MB"] for name, file in wanted), ["bold"]
    )
    if not contact and any(file.wants_contact for _, file in wanted):
        display.note("Wikimedia may block downloads that name nobody; add --contact EMAIL.")
    if not yes and sys.stdin.isatty():
        click.confirm(f"Download into {folder}?", default=True, abort=True)
    failures = 0
    for name, file in wanted:
        try:
            fetch(name, file, folder, mirror, contact)
        except InlieuError as error:  # one publisher's outage should not cost the rest
            failures += 1
            display.note(f"Error: {error}")
    if failures:
        raise SystemExit(1)
