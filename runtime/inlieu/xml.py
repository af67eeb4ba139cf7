"""Streaming XML safely: no entity is expanded, nothing is fetched, and memory stays flat."""

from collections.abc import Iterator, Sequence
from typing import IO, Any

from lxml import etree

from inlieu.errors import DataError


def elements(file: IO[bytes], name: object, tags: Sequence[str], kind: str) -> Iterator[Any]:
    """The elements with these tags ("{*}page" in any namespace). Each is dropped once it is used."""
    first = True
    try:
        events = etree.iterparse(file, tag=tags, resolve_entities=False, remove_blank_text=True)
        for _, element in events:
            dtd = element.getroottree().docinfo.internalDTD if first else None
            if dtd is not None and dtd.entities():
                raise DataError(f"{name} is not {kind}: it declares XML entities")
            first = False
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise DataError(f"{name} is not {kind}: {error.msg}") from None
    if first:
        raise DataError(f"{name} is not {kind}: it has no <{tags[0].removeprefix('{*}')}> element")
