"""Typed access to a bundle's words and senses."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

from inlieu.bundle.container import Bundle
from inlieu.bundle.schema import Entry, Guard, Listing, SenseText, Word
from inlieu.bundle.tables import CompressedRecords, Index, Records
from inlieu.caching import cached, unpacked
from inlieu.errors import QueryError

ALL_SOURCES = -1
Numbers = tuple[int, ...]
UNKNOWN = Word((), {}, (), (), {})


class Inventory:
    """Caches are bounded and belong to the instance, so a long stream runs in constant memory."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.index = Index(bundle, "words")
        self.flags = bundle["words.flags"]
        self.zipfs = bundle["words.zipf"]  # 20 * log10 of occurrences per billion words
        self._words = Records(bundle["words.records"])
        self._guards, self._listings = (
            Records(bundle[name]) if name in bundle else None
            for name in ("words.guards", "words.listings")
        )
        bits = {source["name"]: 1 << i for i, source in enumerate(bundle.manifest["sources"])}
        self.glossary, self.thesaurus = bits.get("glossary", 0), bits.get("inlieu", 0)
        self.number = lru_cache(bundle.cache_size(1 << 16))(self.index.number)
        self.spelling = lru_cache(bundle.cache_size(1 << 16))(self.index.string)

    @unpacked(1 << 15)
    def word(self, spelling: str) -> Word:
        number = self.index.number(spelling)
        record = None if number is None else self._words[number]
        if record is None:
            return UNKNOWN
        return Word(tuple(map(Entry._make, record[0])), *record[1:])

    def entry(self, lemma: str, pos: str, sources: int = ALL_SOURCES) -> Entry | None:
        """The senses that any of `sources` gives a lemma."""
        for entry in self.word(lemma).entries:
            if entry.pos == pos:
                if sources == ALL_SOURCES:
                    return entry
                kept = [given & sources for given in entry.sources]
                if all(kept):
                    return entry
                columns = [tuple(compress(column, kept)) for column in entry[2:]]
                return Entry._make((pos, entry.tagged, *columns)) if any(kept) else None
        return None

    def guard(self, lemma: str, pos: str) -> Guard | None:
        found = self._of_entry(self._guards, lemma, pos)
        return found and Guard._make(found)

    def listings(self, lemma: str, pos: str, sources: int = ALL_SOURCES) -> list[Listing]:
        """Empty if the entry is no headword of our thesaurus, or `sources` leaves that out."""
        found = self._of_entry(self._listings, lemma, pos) if sources & self.thesaurus else None
        return list(map(Listing._make, found or ()))

    def _of_entry(self, table: Records | None, lemma: str, pos: str) -> Any:
        number = self.number(lemma)
        return None if table is None or number is None else (table[number] or {}).get(pos)

    def has_flag(self, spelling: str, flag: int) -> bool:
        number = self.number(spelling)
        return number is not None and bool(self.flags[number] & flag)

    def parts(
        self, sense: int, sources: int = ALL_SOURCES
    ) -> list[tuple[int, int, Numbers, Numbers]]:
        """Parts as the plain tuples that msgpack gives: naming them would double the cost."""
        return [part for part in self._parts[sense] if part[0] & sources]

    def relations(self, sense: int) -> Iterable[tuple[int, int]]:
        """Pairs of a Relation and another sense."""
        flat = self._relations[sense] or ()
        return zip(flat[::2], flat[1::2])

    def text(self, sense: int) -> SenseText:
        return SenseText._make(self._texts[sense])

    def cluster(self, number: int) -> tuple[tuple[int, str], ...]:
        """The nouns and verbs, each with its class, that CatVar derives from the same stem as a word."""
        return self._clusters[number] or ()

    @cached(256)
    def source_names(self, sources: int) -> tuple[str, ...]:
        listed = self.bundle.manifest["sources"]
        return tuple(source["name"] for bit, source in enumerate(listed) if sources >> bit & 1)

    def source_filter(self, only: Iterable[str], without: Iterable[str]) -> int:
        """The bits of the sources that `only` and `without` leave."""
        kept = sum({bit for name in only for bit in self._source_bits(name)}) or ALL_SOURCES
        return kept & ~sum({bit for name in without for bit in self._source_bits(name)})

    def _source_bits(self, name: str) -> list[int]:
        listed = self.bundle.manifest["sources"]
        bits = [1 << i for i, s in enumerate(listed) if name.lower() in (s["name"], s["origin"])]
        if not bits:
            names = ", ".join(self.source_names(ALL_SOURCES))
            raise QueryError(f"this bundle has no source {name!r}; it has {names}")
        return bits

    # The builder analyses glosses with an inventory that has no senses yet.
    @cached_property
    def _parts(self) -> Records:
        return Records(self.bundle["senses.parts"])

    @cached_property
    def _relations(self) -> Records:
        return Records(self.bundle["senses.relations"])

    @cached_property
    def _texts(self) -> CompressedRecords:
        return CompressedRecords(self.bundle["senses.text"], self.bundle.cache_size(1536))

    @cached_property
    def _clusters(self) -> Records:
        return Records(self.bundle["words.clusters"])
