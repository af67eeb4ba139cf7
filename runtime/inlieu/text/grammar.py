"""The closed classes of English: words that hold a sentence together and are left alone."""

from inlieu.text.morphology import POS_OF_TAG
from inlieu.text.sentence import Sentence

NEGATIONS = frozenset(
    """
    not n't no never none nothing nobody nowhere neither nor without cannot
    aint arent cant couldnt didnt doesnt dont hadnt hasnt havent isnt shouldnt wasnt werent wont wouldnt
    """.split()
)
# Words that negate what they govern: "hardly ate" is not "just ate", nor "failed to go" "tried to go".
_NEGATIVE = NEGATIONS | frozenset(
    "hardly barely scarcely rarely seldom few fail lack deny refuse unable absent".split()
)
# Only words with no everyday use as a content word: "can", "will" and "like" follow their tag.
FUNCTION_WORDS = NEGATIONS | frozenset(
    """
    a an the this that these those some any each every all both either another other such
    i me my you your he him his she her it its we us our they them their
    myself yourself himself herself itself ourselves yourselves themselves yours hers ours theirs
    someone something anyone anything everyone everything somebody anybody everybody
    who whom whose which what when where why how there here
    of in on at to by for with from into onto upon as than off out up
    and or but if because although though whether unless until since according including regarding
    be am is are was were been being 's 're 'm 've 'd 'll could would should shall ca wo
    more most less least so ago else etc etc. ve ll re
    """.split()
)
NUMERALS = frozenset(
    """
    one two three four five six seven eight nine ten dozen hundred thousand million billion
    third fourth fifth sixth seventh eighth ninth tenth
    """.split()
)
SEPARABLE = frozenset("up down out off away back along apart".split())  # seldom prepositions
PARTICLES = SEPARABLE | {"in", "on", "over", "around", "through"}


# Without its apostrophe, each is spelled as a content word is.
CONTRACTIONS = frozenset("ill id hell shell shed well wed lets".split())


def is_negative(lemma: str) -> bool:
    return not _NEGATIVE.isdisjoint(lemma.split())


def is_auxiliary(sentence: Sentence, index: int) -> bool:
    """Whether a token is the "have" of "has gone" or "have to", or the "do" of "didn't go"."""
    if sentence.tags[index] == "MD":
        return True
    if (lemma := sentence.lemmas[index]) not in ("have", "do"):
        return False
    verbs = ("VBN", "VBD", "TO") if lemma == "have" else ("VB", "VBP")
    for word, tag in zip(sentence.lemmas[index + 1 :], sentence.tags[index + 1 : index + 5]):
        if tag in verbs or word in ("not", "n't"):
            return True
        if tag not in ("RB", "PRP"):
            return False
    return True


def is_contraction(sentence: Sentence, index: int) -> bool:
    """Whether a token is the "ill" of "ill call you", or the "lets" of "ok lets go"."""
    tags = ["", *sentence.tags, ""]
    return (
        sentence.forms[index].lower() in CONTRACTIONS
        and tags[index] not in ("DT", "PRP$", "PRP", "NNP", "WDT")
        and tags[index + 2] in ("VB", "VBP", "NN", "RB")
    )


def is_counted(sentence: Sentence, index: int) -> bool:
    """Whether a token follows a number or "per", with at most one adjective between."""
    before = index - 1 - (index > 1 and sentence.tags[index - 1] == "JJ")
    return before >= 0 and (sentence.tags[before] == "CD" or sentence.lemmas[before] == "per")


def is_attributive(sentence: Sentence, index: int) -> bool:
    """Whether a participle stands before its noun, as an adjective does: "the damaged cell"."""
    tags = sentence.tags
    if tags[index] not in ("VBN", "VBG") or tags[index + 1 : index + 2] not in (["NN"], ["NNS"]):
        return False
    openers = ("DT", "JJ", "PRP$", "POS", "CD") + (("IN", "TO", "") if tags[index] == "VBN" else ())
    return (tags[index - 1] if index else "") in openers


def is_content_word(form: str, lemma: str, tag: str) -> bool:
    """Whether a token is a common noun, a verb, an adjective or an adverb."""
    closed = lemma in FUNCTION_WORDS or lemma in NUMERALS
    return tag in POS_OF_TAG and not tag.startswith("NNP") and not closed and len(form) > 1
