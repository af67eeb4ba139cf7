"""How large our thesaurus is, and what share of the content words of some texts it covers."""

from pathlib import Path

import click

import inlieu
from inlieu.cli import display
from inlieu_builder.corpus.pieces import corpus_files
from inlieu_builder.sources import thesaurus
from inlieu_builder.stages.gather import THESAURUS


@click.command()
@click.argument("texts", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(texts: tuple[Path, ...]) -> None:
    lines = list(thesaurus.read(THESAURUS))
    headwords = {(line.lemmas[0].word, line.pos) for line in lines}
    rows: list[list[object]] = [
        ["headwords", len(headwords)],
        ["senses", len(lines)],
        ["senses that WordNet lacks", sum(bool(line.gloss) for line in lines)],
        ["senses with no drop-in", sum(not line.synonyms for line in lines)],
        ["drop-ins", sum(len(line.synonyms) for line in lines)],
        ["looser words", sum(len(line.looser) for line in lines)],
    ]
    lexicon = inlieu.load()
    for place in texts:
        covered = [
            (word.lemma, word.pos) in headwords
            for file in corpus_files([place])
            for word in lexicon.occurrences(file.read_text("utf-8", "replace"), 1)
        ]
        rows.append([place, f"{sum(covered) / max(1, len(covered)):.1%} of {len(covered):,}"])
    display.table(rows)


if __name__ == "__main__":
    main()
