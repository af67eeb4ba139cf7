"""A second reader, written from docs/format.md alone, with none of the runtime's code."""

import re
import struct
import zlib
from pathlib import Path

import marisa_trie
import msgpack

SPECIFICATION = (Path(__file__).parents[2] / "docs" / "format.md").read_text("utf-8")


def sections(data):
    magic, version, size, checksum = struct.unpack_from("<8sIII", data)
    manifest = data[20 : 20 + size]
    assert (magic, version, checksum) == (b"\x89inlieu\n", 1, zlib.crc32(manifest))
    body = data[-(-(20 + size) // 64) * 64 :]
    listed = msgpack.unpackb(manifest)["sections"].items()
    return {name: body[offset : offset + size] for name, (offset, size, _) in listed}


def u32(table, place):
    return struct.unpack_from("<I", table, 4 * place)[0]


def record(table, number):
    data = table[4 * (u32(table, 0) + 2) :]
    return msgpack.unpackb(data[u32(table, number + 1) : u32(table, number + 2)])


def test_the_specification_leads_from_a_form_to_its_gloss_and_substitutes(tiny_path):
    parts = sections(tiny_path.read_bytes())
    trie = marisa_trie.Trie().frombytes(parts["words.trie"])

    def number(word):
        return u32(parts["words.numbers"], trie[word])

    def spelling(number):
        return trie.restore_key(u32(parts["words.keys"], number))

    _, _, bases, _, _ = record(parts["words.records"], number("bought"))
    assert ["buy", "VBD"] in bases
    entries, forms, *_ = record(parts["words.records"], number("buy"))
    assert forms["VBD"] == "bought"
    sense = next(senses[0] for pos, _, senses, _, _ in entries if pos == "v")
    assert list(map(spelling, record(parts["senses.parts"], sense)[0][3])) == ["buy", "purchase"]

    inflater = zlib.decompressobj(zdict=record(parts["senses.text"], 0))
    block = msgpack.unpackb(inflater.decompress(record(parts["senses.text"], 1 + sense // 64)))
    assert block[sense % 64][0].startswith("wordnet:buy%2:")

    words, *_ = record(parts["ranker.candidates"], number("buy"))["v"]
    assert spelling(struct.unpack_from("<H", words)[0]) == "purchase"
    assert record(parts["words.records"], number("give"))[4] == {"up": 2}


def test_the_specification_names_every_section(tiny_path):
    named = set(re.findall(r"`([\w.]+)`", SPECIFICATION))
    stored = sections(tiny_path.read_bytes())
    assert {re.sub(r"\.(shape|trie|numbers|keys)$", "", name) for name in stored} <= named
