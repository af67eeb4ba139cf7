"""Raw text to tagged, lemmatised sentences. Glosses and users' text both come through here."""

from collections.abc import Iterator, Sequence

from inlieu.bundle.container import Bundle
from inlieu.text.morphology import Morphology
from inlieu.text.sentence import Context, Sentence, Token
from inlieu.text.tagger import Tagger
from inlieu.text.tokens import Span, normalise, sentence_spans, token_spans


class Analyser:
    def __init__(self, bundle: Bundle, morphology: Morphology) -> None:
        self.morphology = morphology
        self._tagger = Tagger(bundle, morphology)

    def sentence(self, text: str, spans: Sequence[Span]) -> Sentence:
        return self.tagged([text[start:end] for start, end in spans], spans)

    def tagged(self, forms: list[str], spans: Sequence[Span] = ()) -> Sentence:
        shouted = "".join(forms).isupper()  # where capitals say nothing of names
        tags = self._tagger.tag([form.lower() for form in forms] if shouted else forms)
        return Sentence(forms, list(map(self.morphology.lemma, forms, tags)), tags, spans)

    def given(self, tokens: Sequence[Token], spans: Sequence[Span] = ()) -> Sentence:
        """The caller's own tokens, with what the caller left out filled in."""
        sentence = self.tagged([token.form for token in tokens], spans)
        for i, (form, lemma, tag) in enumerate(tokens):
            tag = sentence.tags[i] = tag or sentence.tags[i]
            lemma = normalise(lemma) if lemma else self.morphology.lemma(form, tag)
            sentence.lemmas[i] = lemma
        return sentence

    def sentences(self, text: str) -> Iterator[Sentence]:
        for start, end in sentence_spans(text, 0, len(text)):
            yield self.sentence(text, token_spans(text, start, end))

    def contexts(self, text: str, size: int) -> Iterator[Context]:
        """Each sentence in its window of `size`. No more than one window is held at a time."""
        window: list[Sentence] = []
        centre = 0
        for sentence in self.sentences(text):
            window.append(sentence)
            if len(window) - centre > size // 2:
                yield Context.at(window, centre, size)
                if centre < size // 2:
                    centre += 1
                else:
                    del window[0]
        for index in range(centre, len(window)):
            yield Context.at(window, index, size)
