"""A dictionary and a corpus of a few kilobytes, written out in the publishers' formats."""

# ruff: noqa: E501

import gzip
import json
from collections import defaultdict
from xml.sax.saxutils import quoteattr

# name: type, words (with their counts), gloss, pointers
SYNSETS = {
    "lender": ("n", "bank:20 lender:2", 'a firm that takes deposits and lends money; "she cashed a cheque at the bank"', "@ firm"),
    "shore": ("n", "bank:5 shore:9", 'the land along a river; "we fished from the bank"', ""),
    "firm": ("n", "firm:9 company:30", "a business", "~ lender"),
    "gain": ("n", "addition:3 increase:40 gain:9 increment", 'an amount that is added; "a gain this year"', ""),
    "growth": ("n", "increase:8 increment growth:9", "a process of becoming more", ""),
    "child": ("n", "child:50 kid:9", "a young person", ""),
    "brat": ("n", "child urchin", "an unwelcome young person", ";u slight"),
    "slight": ("n", "disparagement", "a remark that belittles", ""),
    "colour": ("n", "colour:9 color:9 hue:2", "what the eye sees of light", ""),
    "pine": ("n", "pine:3 pine_tree", "an evergreen tree with needles", ""),
    "longing": ("n", "pine:9 longing", "a wasting away through sorrow", ""),
    "solid": ("n", "cone:9 funnel", "a solid body that narrows to a point", ""),
    "fruit": ("n", "cone:1 strobile", "the fruit of an evergreen tree", ""),
    "money": ("n", "money:30 cash:9", "coins and notes to pay with", ""),
    "cheque": ("n", "cheque:2", "an order to pay", ""),
    "river": ("n", "river:20", "a large stream of water", ""),
    "purchase": ("n", "purchase:9 acquisition:3", "the getting of goods for money", ""),
    "buy": ("v", "buy:40 purchase:9", 'get for money; "he bought a house"', "! sell"),
    "sell": ("v", "sell:30", "give for money", "! buy"),
    "acquire": ("v", "acquire:9 get:40", "come to own", ""),
    "deposit": ("v", "deposit:3 bank:1", "pay into an account", ""),
    "give": ("v", "give:30", "hand over", ""),
    "add": ("v", "add:30", "put with something else", ""),
    "quit": ("v", "give_up:9 quit:5 surrender:3", "stop trying", ""),
    "big": ("a", "big:50 large:40", "above the usual size", "& huge"),
    "huge": ("s", "enormous:9 huge(a):12 immense:3", "very great in size", "& big"),
    "fast": ("r", "quickly:20 rapidly:9", "with speed", ""),
}  # fmt: skip
FILES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}

WIKTIONARY = [
    {"word": "bank", "pos": "noun", "lang_code": "en", "senses": [
        {"glosses": ["A firm where one deposits money."], "synonyms": [{"word": "depository"}]},
        {"glosses": ["A row of keys on an organ."], "examples": [{"text": "the upper bank"}]},
        {"glosses": ["A bench."], "tags": ["obsolete"], "synonyms": [{"word": "settle"}]},
    ], "synonyms": [{"word": "tier", "sense": "row of keys"}, {"word": "bank"}]},
    {"word": "banks", "pos": "noun", "lang_code": "en", "senses": [
        {"glosses": ["plural of bank"], "form_of": [{"word": "bank"}], "tags": ["form-of"]}]},
    {"word": "tier", "pos": "noun", "lang_code": "en", "senses": [{"glosses": ["A layer."]}]},
    {"word": "Bank", "pos": "noun", "lang_code": "de", "senses": [{"glosses": ["bench"]}]},
    {"title": "banc", "redirect": "bank", "pos": "hard-redirect"},
]  # fmt: skip
CATVAR = "purchase_V%3#purchase_N%3#purchaser_N%1\nacquire_V%7#acquisition_N%3\nriver_N%1\n"

# document, sentence number, tokens as form/tag or form/tag/lemma; targets and their gold
CORPUS = [
    ("b.txt", 1, "They purchased/VBD/purchase it", {"purchased": {"buy": 4, "acquire": 2}}),
    ("a.txt", 10, "It added/VVD/add", {}),
    ("a.txt", 2, "For the year/NN", {}),
    ("a.txt", 9, "Volume/NN increases/NNS/increase cost/VV more/RBR",
     {"increases": {"gain": 4, "addition": 3, "rise": 2, "growth": 1, "improvement": 1, "increment": 1}}),
    ("b.txt", 2, "A river/NN bank/NN", {"bank": {"shore": 3, "edge": 1, "river side": 1}, "river": {"stream": 2}}),
]  # fmt: skip


def write_wordnet(folder, newline="\n", sense_index=True):
    folder.mkdir(parents=True)
    offsets = {name: f"{1000 + 97 * i:08}" for i, name in enumerate(SYNSETS)}
    files = {f"data.{suffix}": ["  1 The licence stands here."] for suffix in FILES.values()}
    files |= {
        "verb.exc": ["bought buy", "gave give"],
        "noun.exc": ["children child"],
        "cntlist.rev": [],
    }
    index, uses = defaultdict(list), defaultdict(int)
    for name, (kind, listed, gloss, pointer) in SYNSETS.items():
        words = []
        for item in listed.split():
            written, _, count = item.partition(":")
            word = written.removesuffix("(a)")
            head = "big:00" if kind == "s" else ":"
            key = f"{word}%{'?nvars'.index(kind)}:00:{uses[word]:02}:{head}"
            words.append(f"{written} {uses[word]:x}")
            uses[word] += 1
            index[word, kind.replace("s", "a")].append((-int(count or 0), offsets[name]))
            files["cntlist.rev"].append(f"{key} 1 {count or 0}")
            if sense_index:
                files.setdefault("index.sense", []).append(f"{key} {offsets[name]} 1 {count or 0}")
        pointers = "000"
        if pointer:
            symbol, other = pointer.split()
            ends = "0101" if symbol == "!" else "0000"
            pointers = f"001 {symbol} {offsets[other]} {SYNSETS[other][0]} {ends}"
        line = f"{offsets[name]} 00 {kind} {len(words):02x} {' '.join(words)} {pointers} | {gloss}"
        files[f"data.{FILES[kind]}"].append(line)
    for (word, pos), senses in index.items():
        listed = " ".join(offset for _, offset in sorted(senses))
        line = f"{word} {pos} {len(senses)} 0 {len(senses)} 0 {listed}"
        files.setdefault(f"index.{FILES[pos]}", []).append(line)
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n", newline=newline)
    return folder


def write_coinco(folder):
    folder.mkdir(parents=True)
    xml, number = ["<document>"], 0
    for file, place, sentence, targets in CORPUS:
        tokens = [(*token.split("/"), "DT")[:3] for token in sentence.split()]
        xml.append(
            f'<sent MASCfile="{file}" MASCsentID="s-r{place}"><precontext/><targetsentence>'
            f"{' '.join(t[0] for t in tokens)}</targetsentence><postcontext/><tokens>"
        )
        for form, tag, *lemma in tokens:
            lemma = lemma[0] if lemma and lemma != ["DT"] else form.lower()
            shared = f'wordform="{form}" lemma="{lemma}" posTT="{tag}"'
            if form not in targets:
                xml.append(f'<token id="XXX" {shared} posMASC="XXX"/>')
                continue
            number += 1
            xml.append(
                f'<token id="{number}" {shared} posMASC="{tag}" problematic="no"><substitutions>'
            )
            xml += [
                f'<subst lemma={quoteattr(w)} pos="NN" freq="{n}"/>'
                for w, n in targets[form].items()
            ]
            xml.append("</substitutions></token>")
        xml.append("</tokens></sent>")
    (folder / "coinco.xml.gz").write_bytes(gzip.compress("\n".join([*xml, "</document>"]).encode()))
    (folder / "devset-tokenIDs.txt").write_text("1\n2\n")
    (folder / "testset-tokenIDs.txt").write_text("3\n4\n")


def write_sources(folder):
    write_wordnet(folder / "wordnet")
    write_coinco(folder / "coinco")
    write_semcor(folder / "semcor", SEMCOR)
    (folder / "wiktionary").mkdir()
    lines = "".join(json.dumps(entry) + "\n" for entry in WIKTIONARY)
    (folder / "wiktionary" / "words.jsonl.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))
    (folder / "catvar").mkdir()
    (folder / "catvar" / "catvar21.signed").write_text(CATVAR)
    return folder


def write_semcor(folder, sentences):
    """Each sentence is words, of which one has a sense key after a slash. It is one document."""
    (folder / "brown1" / "tagfiles").mkdir(parents=True)
    lines = ["<contextfile concordance=brown>"]
    for number, sentence in enumerate(sentences):
        lines.append(f"<s snum={number}>")
        for form, _, key in (word.partition("/") for word in sentence.split()):
            lemma, _, address = key.partition("%")
            sense = f" lemma={lemma} wnsn=1 lexsn={address}" if key else ""
            lines.append(f"<wf cmd=done pos=NN{sense}>{form}</wf>")
        lines += ["<punc>&</punc>", "</s>"]
    (folder / "brown1" / "tagfiles" / "br-a01").write_text("\n".join(lines))
    return folder


LENDER, SHORE = "bank%1:00:00::", "bank%1:00:01::"
SEMCOR = [
    *[f"They sat on the steep bank/{SHORE} all day"] * 4,
    f"The bank/{LENDER} closed",
    "A name/group%1:03:00::",
]
