"""SWORDS (Lee et al. 2021): many substitutes for each target, each one judged."""

import json
from pathlib import Path

from inlieu.errors import DataError
from inlieu.evaluation.items import TextItem, data_file, read_bytes
from inlieu.files import StrPath
from inlieu.text.morphology import POS_OF_CLASS


def read_swords(path: StrPath | None) -> tuple[Path, list[TextItem]]:
    """Gold holds every judged word, with the percentage of its judges who would use it."""
    file = data_file(path, "swords", "swords*test*.json*", "swords*.json*")
    try:
        data = json.loads(read_bytes(file, "SWORDS"))
        votes: dict[str, dict[str, list[bool]]] = {id: {} for id in data["targets"]}
        for id, substitute in data["substitutes"].items():
            word, labels = substitute["substitute"].lower().strip(), data["substitute_labels"][id]
            own = votes[substitute["target_id"]].setdefault(word, [])
            own += [label.startswith("TRUE") for label in labels if label != "UNSURE"]
        items = []
        for id, target in data["targets"].items():
            gold = {word: 100 * sum(yes) / len(yes) for word, yes in votes[id].items() if yes}
            span = target["offset"], target["offset"] + len(target["target"])
            text = data["contexts"][target["context_id"]]["context"]
            pos, group = POS_OF_CLASS[target["pos"]], target["target"].lower()
            items.append(TextItem(id, "", pos, gold, text, span, group))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise DataError(f"{file} is not SWORDS ({type(error).__name__}: {error})") from None
    if not items:
        raise DataError(f"{file} is not SWORDS: it has no targets")
    return file, items
