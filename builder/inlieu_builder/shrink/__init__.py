"""A small bundle, cut from a full one, so that its scores still come from all the sources."""

from inlieu.bundle.container import Sections
from inlieu.lexicon import Lexicon
from inlieu_builder.recipe import Shrink
from inlieu_builder.shrink.dictionary import dictionary_sections
from inlieu_builder.shrink.ranker import ranker_sections
from inlieu_builder.shrink.selection import Selection


def shrunk(full: Lexicon, to: Shrink) -> tuple[dict[str, int], Sections]:
    """The new counts, and all the sections but the weights, which are fitted on these."""
    kept = Selection(full, to)
    counts = {"words": len(kept.words), "entries": len(kept.entries), "senses": len(kept.senses)}
    sections = dictionary_sections(full.inventory, kept) | ranker_sections(full.bundle, kept, to)
    return counts, sections
