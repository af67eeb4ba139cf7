"""Commands that inspect and place bundles."""

import click

from inlieu.bundle.container import FORMAT, Bundle
from inlieu.bundle.locate import find_bundle
from inlieu.cli import display, options

_path = click.argument("path", required=False)


def counts(numbers: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in numbers.items())


@click.command("info")
@options.all_of(_path, options.bundle, options.as_json)
def info_command(path: str | None, bundle: str | None, as_json: bool) -> None:
    """What a bundle holds, and under which licences."""
    opened = Bundle.open(find_bundle(path or bundle))
    manifest = opened.manifest
    if as_json:
        display.json({"path": opened.path, "format": FORMAT, **manifest, "size": opened.size})
        return
    print(f"{opened.path}: {opened.size / 1e6:.1f} MB, {counts(manifest['counts'])}\n")
    rows = (
        [s["name"], s["version"], s["licence"], counts(s["counts"])] for s in manifest["sources"]
    )
    display.table(rows, ["bold"])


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

    print(f"Installed {install(source, sha256)}")
