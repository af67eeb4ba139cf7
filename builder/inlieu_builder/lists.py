"""Our own word lists, which are model-labelled. docs/thesaurus.md describes them."""

from inlieu_builder.packaged import DATA


def _lines(name: str) -> list[str]:
    return (DATA / name).read_text("utf-8").splitlines()


def offensive_words() -> frozenset[str]:
    return frozenset(_lines("offensive.txt"))


def well_known_names() -> list[str]:
    """Those that are made of ordinary words, in lower case."""
    return [name.lower() for name in _lines("names.txt")]


def words_for_people() -> dict[tuple[str, str], list[str] | None]:
    """For a lemma and class that names a group or a condition, all that may be offered.

    None marks one that WordNet's hierarchy only makes seem so.
    """
    rows = (line.split("\t") for line in _lines("people.tsv"))
    special: dict[str, list[str] | None] = {"-": [], "*": None}
    return {(lemma, pos): special.get(words, words.split(", ")) for lemma, pos, words in rows}
