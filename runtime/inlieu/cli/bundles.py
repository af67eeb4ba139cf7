"""Commands that inspect and place bundles."""

import os
from pathlib import Path

import click

from inlieu.bundle.container import FORMAT, Bundle
from inlieu.bundle.licences import duties
from inlieu.bundle.locate import WHEEL_PACKAGE, find_bundle
from inlieu.cli import display, options

_path = click.argument("path", required=False)


def counts(numbers: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in numbers.items())


@click.command("info")
@click.option("--notice", is_flag=True, help="Print its attributions and licence texts.")
@options.all_of(_path, options.bundle, options.as_json)
def info_command(path: str | None, bundle: str | None, notice: bool, as_json: bool) -> None:
    """What a bundle holds, and under which licences."""
    opened = Bundle.open(find_bundle(path or bundle))
    manifest = opened.manifest
    if notice:
        print(bytes(opened.checked("notice")).decode(), end="")
        return
    if as_json:
        display.json(
            {
                "path": opened.path,
                "format": FORMAT,
                **manifest,
                "size": opened.size,
                "duties": duties(manifest),
            }
        )
        return
    print(f"{opened.path}: {opened.size / 1e6:.1f} MB, {counts(manifest['counts'])}\n")
    rows = (
        [s["name"], s["version"], s["licence"], counts(s["counts"])] for s in manifest["sources"]
    )
    display.table(rows, ["bold"])
    print("\nTo redistribute it:", *duties(manifest), sep="\n- ")


@click.command("verify")
@options.all_of(_path, options.bundle)
def verify_command(path: str | None, bundle: str | None) -> None:
    """Check every byte of a bundle against its checksums."""
    opened = Bundle.open(find_bundle(path or bundle))
    opened.verify()
    print(f"{opened.path} is whole")


@click.command("install")
@click.argument("source")
@click.option("--sha256", metavar="HEX", help="Refuse a file with another digest.")
def install_command(source: str, sha256: str | None) -> None:
    """Verify the bundle at SOURCE, a file or a URL, and make it this user's own."""
    from inlieu.bundle.install import install

    print(f"Installed {(path := install(source, sha256))}")
    if (used := find_bundle()) != path:
        named = os.environ.get("INLIEU_BUNDLE")
        cure = "unset INLIEU_BUNDLE" if named else f"run pip uninstall {WHEEL_PACKAGE}"
        display.note(f"Queries will still use {used}, which comes first; to change that, {cure}.")


@click.command("pack")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The folder.",
)
@options.all_of(_path, options.bundle)
def pack_command(path: str | None, bundle: str | None, output: Path) -> None:
    """Turn a bundle into a wheel. Once that is installed, inlieu finds the bundle by itself."""
    from inlieu.bundle.wheel import pack

    print(pack(Bundle.open(find_bundle(path or bundle)), output))
