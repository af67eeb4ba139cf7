"""What a sense is about, from WordNet's hierarchy, so that it holds for words that nobody listed."""

import re
from collections.abc import Iterator
from functools import cache

from inlieu.bundle.schema import Relation
from inlieu_builder.stages.inventory import Merged

PEOPLE = "people"

# All that lies under one of these senses is of its class. Its members are siblings: each states
# another fact than the next. The first class that fits is the sense's.
_ROOTS = {
    PEOPLE: """
        inhabitant%1:18:00:: national%1:18:00:: native%1:18:00:: migrant%1:18:00::
        person_of_color%1:18:00:: black%1:18:00:: white%1:18:00:: amerindian%1:18:00::
        african%1:18:00:: slav%1:18:00:: jew%1:18:00:: ethnic_group%1:14:00:: race%1:14:00::
        religious_person%1:18:00:: nonreligious_person%1:18:00:: religion%1:09:00::
        religion%1:14:00:: homosexual%1:18:00:: heterosexual%1:18:00:: bisexual%1:18:00::
        transsexual%1:18:00:: homosexuality%1:04:00:: bisexuality%1:04:00::
        sick_person%1:18:00:: handicapped_person%1:18:00:: disability%1:26:00::
        pathological_state%1:26:00:: disorder%1:26:03:: mental_illness%1:26:00::
        oldster%1:18:00:: political_orientation%1:09:00:: liberal%1:18:00::
        conservative%1:18:00:: radical%1:18:01:: collectivist%1:18:00::
    """,
    "kin": "relative%1:18:00:: male%1:18:00:: female%1:18:00:: juvenile%1:18:00::",
    "quantity": """
        definite_quantity%1:23:00:: proportion%1:24:00:: currency%1:21:00:: time_unit%1:28:00::
    """,
    "period": "time_period%1:28:00:: clock_time%1:28:00::",
    "colour": "color%1:07:00::",
    "direction": "direction%1:24:00::",
    "drug": "drug%1:06:00::",
    "health": "symptom%1:26:00:: medical_procedure%1:04:00:: medical_care%1:04:00::",
}
_CLASS_OF_KEY = {key: name for name, keys in _ROOTS.items() for key in keys.split()}
# The heads of clusters of adjectives
_CLASS_OF_KEY |= dict.fromkeys(["chromatic%3:00:00::", "achromatic%3:00:00::"], "colour")
_CLASS_OF_KEY |= dict.fromkeys(["cardinal%3:00:00::", "ordinal%3:00:00::"], "quantity")
_CLASS_OF_KEY |= {"multiple%3:00:00::": "quantity", "periodic%3:00:00::": "period"}
_CLASS_OF_KEY |= dict.fromkeys(
    [f"{side}%3:00:00::" for side in ("north", "south", "east", "west", "left", "right")],
    "direction",
)
# A sense key names its lexicographer's file, which is a class of nouns too.
_CLASS_OF_FILE = {
    "05": "animal", "08": "body", "13": "food", "17": "nature", "20": "plant", "27": "substance",
}  # fmt: skip
# Adverbs have no hierarchy, so their glosses must tell.
_HOW_OFTEN = re.compile(r"\b(?:times|occasions?|often|frequently|intervals|normal conditions)\b")


def relatives(sense: Merged, *kinds: int) -> Iterator[Merged]:
    return (other for kind, other in sense.relations if kind in kinds)


class Classes:
    def __init__(self) -> None:
        self.above, self.of = cache(self._above), cache(self._of)

    def _above(self, sense: Merged) -> frozenset[Merged]:
        """The sense and all its hypernyms. A source's hierarchy may have a loop."""
        found = [sense]
        for one in found:
            found += [up for up in relatives(one, Relation.HYPERNYM) if up not in found]
        return frozenset(found)

    def _of(self, sense: Merged) -> str:
        """PEOPLE, a class of facts, or "" for all else."""
        if sense.pos == "n":
            files = (_CLASS_OF_FILE.get(key.partition("%")[2][2:4], "") for key in sense.keys)
            return _rooted(self.above(sense)) or next(files, "")
        if sense.pos == "v":
            return ""
        if sense.pos == "r" and _HOW_OFTEN.search(sense.shares[0].gloss):
            return "period"
        if sense.pos == "a" and (found := _rooted({sense, *relatives(sense, Relation.SIMILAR)})):
            return found
        if sense.pos == "a" and sense.shares[0].words[0][:1].isupper():
            return PEOPLE
        # "Weekly" is made from a period, and "autistic" from a condition.
        source = "a" if sense.pos == "r" else "n"
        classes = {self.of(s) for s in relatives(sense, Relation.DERIVED) if s.pos == source}
        return min(classes - {""}, default="")


def _rooted(senses: frozenset[Merged] | set[Merged]) -> str:
    found = {_CLASS_OF_KEY.get(key) for sense in senses for key in sense.keys}
    return next((name for name in _ROOTS if name in found), "")
