"""What passing a bundle on requires. It sums up the licences, and is no legal advice."""

from typing import Any

_DUTIES = {
    "CC-BY-SA-4.0": "share the bundle under the same licence",
    "OSL-1.1": "license that data under the OSL, which is copyleft, and offer its source",
    "unconfirmed": "find out its licence first, which we could not",
    "the builder's own": "be sure that it may be shared: anyone can read it in the bundle",
}


def duties(manifest: dict[str, Any]) -> list[str]:
    found = [
        "pass on the notice that `inlieu info --notice` prints; the bundle and its wheel carry it"
    ]
    for licence, duty in _DUTIES.items():
        names = [
            part["name"]
            for part in manifest["sources"] + manifest["ingredients"]
            if part["licence"] == licence
        ]
        found += [f"for {', '.join(names)}: {duty}"] if names else []
    return found
