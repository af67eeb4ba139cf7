"""Results as JSON, in the one shape that the commands, `batch` and the HTTP API share."""

import json
from typing import Any

from inlieu.results import Evidence, Sense, Substitute

MAX_COUNT = 999_999_999  # of any count or offset that a request or an option gives


def dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def evidence(found: Evidence) -> dict[str, Any]:
    return {"words": found.words, "sources": found.sources, "fallback": found.fallback}


def sense(found: Sense, explain: bool = False) -> dict[str, Any]:
    shape = {
        "id": found.id,
        "keys": found.keys,
        "gloss": found.gloss,
        "score": round(found.score, 6),
    }
    if explain:
        parts = [part._asdict() for part in found.parts]
        shape |= {
            "lemma": found.lemma,
            "pos": found.pos,
            "evidence": evidence(found.evidence),
            "parts": parts,
        }
    return shape


def substitute(found: Substitute, explain: bool = False) -> dict[str, Any]:
    shape: dict[str, Any] = dict(zip(found._fields[:6], found), score=round(found.score, 6))
    if explain:
        shape |= {"sense": found.sense and sense(found.sense), "evidence": evidence(found.evidence)}
    return shape
