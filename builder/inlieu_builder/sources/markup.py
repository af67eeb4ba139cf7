"""Glosses and examples as plain text. Only what is surely markup goes: "x<z" and "&c." stay."""

import html
import re
from html.entities import html5

from inlieu_builder.records import Sense

_SCRIPTS = {
    "sup": ("^", dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ"))),
    "sub": ("_", dict(zip("0123456789+-−=()nx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙₓ"))),
}
_MAYBE_MARKUP = re.compile(r"[<&]|-->|''|\[\[|\]\]")
_COMMENT = re.compile(r"<!--.*?(?:-->|$)| -->$", re.DOTALL)
_ELEMENT = re.compile(r"<([a-z]+)(?: [^<>]*)?>(.*?)</\1>|<br ?/?>", re.DOTALL | re.I)
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_EMPHASIS = re.compile(r"(?<![\w'])'{2,}(?=\S)(.*?)(?:'{2,}|$)|^'' |(?<=[.!?]) ?''$")
_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w+;)")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")
_GAP = re.compile(r"(?<=\w)\s*\u2003\s*(?=\w)")  # an em space parts the examples of one line

_TEX_GROUP = r"\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-zA-Z]+|[^\s{}])"
_TEX_FRACTION = re.compile(rf"\\[dt]?frac{_TEX_GROUP}{_TEX_GROUP}")
_TEX_SCRIPT = re.compile(rf"([_^]){_TEX_GROUP}")
_TEX_LAYOUT = re.compile(
    r"\\(?:(?:begin|end)\{\w+\*?\}|(?:math[a-z]+|text[a-z]*|[a-z]+style|operatorname|[hm]box|left"
    r"|right|[bB]igg?|q?quad|bold[a-z]*|rm|vec|dot|hat|bar|tilde|overline)(?![a-zA-Z]))|\\[!,:; \\]"
)
# HTML names most symbols as TeX does. These are the common ones that it does not.
_TEX_SYMBOLS = dict(
    zip("cdot cdots circ dots exists infty ldots neq over partial sqrt to".split(), "·…∘…∃∞…≠/∂√→")
) | {"sup": "sup"}


def without_markup(sense: Sense) -> Sense:
    examples = tuple(filter(None, map(plain_text, sense.examples)))
    return sense._replace(gloss=plain_text(sense.gloss), examples=examples)


def plain_text(text: str) -> str:
    if _MAYBE_MARKUP.search(text):
        text = _EMPHASIS.sub(r"\1", _LINK.sub(r"\1", _elements(_COMMENT.sub("", text))))
        if text.count("[") != text.count("]"):  # half a link, and not a chemical's name
            text = text.replace("[[", "").replace("]]", "")
        # Alone, `unescape` would also take the start of "&notation;" for an entity.
        text = _ENTITY.sub(
            lambda m: html.unescape(m[0]) if m[1][0] == "#" else html5.get(m[1], m[0]), text
        )
    return spaced(text)


def spaced(text: str) -> str:
    """On one line, with single spaces and no invisible characters."""
    if not text.isascii():
        text = _GAP.sub("; ", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def element_text(tag: str, content: str) -> str:
    """What stands for an element: 10<sup>9</sup> is not 109."""
    match tag := tag.lower():
        case "sup" | "sub":
            return _script(tag, plain_text(content))
        case "math" | "chem" | "ce":
            return _formula(content)
        case "br":
            return " "
    return "" if tag == "ref" else content


def _elements(text: str) -> str:
    return _ELEMENT.sub(lambda m: element_text(m[1] or "br", _elements(m[2] or "")), text)


def _script(tag: str, text: str) -> str:
    sign, small = _SCRIPTS[tag]
    if all(character in small for character in text):
        return "".join(map(small.__getitem__, text))
    return text if text in ("st", "nd", "rd", "th", "®", "™") else sign + _grouped(text)


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"\w+|.", text) else f"({text})"


def _formula(tex: str) -> str:
    """Enough of TeX to leave a short formula readable."""

    def script(found: re.Match[str]) -> str:
        return _script("sup" if found[1] == "^" else "sub", _formula(found[2]))

    def symbol(found: re.Match[str]) -> str:
        return _TEX_SYMBOLS.get(found[1]) or html5.get(f"{found[1]};", found[1])

    tex = _TEX_FRACTION.sub(
        lambda m: "/".join(_grouped(_formula(part)) for part in m.groups()),
        _TEX_LAYOUT.sub(" ", tex),
    )
    tex = re.sub(r"\\([a-zA-Z]+)", symbol, _TEX_SCRIPT.sub(script, tex))
    return spaced(re.sub(r"\\(\W)|[{}]", r"\1", tex))
