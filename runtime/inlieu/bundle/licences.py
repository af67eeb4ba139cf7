"""What passing a bundle on requires. It sums up the licences, and is no legal advice."""

from typing import Any

_DUTIES = {
    "CC-BY-SA-4.0": "share the bundle under the same licence",
    "OSL-1.1": "license what is derived from it under the OSL, which is copyleft, offer its source, "
    "and make a reasonable effort to get each recipient's express assent to the licence; letting "
    "others use it over a network counts as distribution",
    "unconfirmed": "settle its licence first: OmegaWiki announced CC BY and the GFDL, and the "
    "redistributor of its dump says CC0",
    "the builder's own": "be sure that it may be shared: anyone can read it in the bundle",
}


def duties(manifest: dict[str, Any]) -> list[str]:
    return [
        "pass on the notice that `inlieu info --notice` prints; the bundle and its wheel carry it",
        *conditions(manifest["sources"] + manifest["ingredients"]),
    ]


def conditions(parts: list[dict[str, Any]]) -> list[str]:
    """What these sources and ingredients ask beyond credit."""
    names = {
        licence: ", ".join(part["name"] for part in parts if part["licence"] == licence)
        for licence in _DUTIES
    }
    found = [f"for {names[licence]}: {duty}" for licence, duty in _DUTIES.items() if names[licence]]
    if names["OSL-1.1"] and names["CC-BY-SA-4.0"]:
        found.append(
            "the OSL and CC BY-SA each ask for their own terms, which one file may be unable to meet: "
            f"to avoid that, build from a source folder or a recipe without {names['OSL-1.1']}"
        )
    return found
