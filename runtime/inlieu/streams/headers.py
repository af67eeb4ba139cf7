"""Finding where a table starts: at its header, below any titles, or at its first row."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from operator import gt

from inlieu.errors import DataError
from inlieu.streams.dialects import Dialect
from inlieu.streams.lines import Lines, check_decoded
from inlieu.streams.tables import (
    Cells,
    Layout,
    Readings,
    Table,
    Unsettled,
    claims,
    column_key,
    fit,
    read,
    settled,
)

HEADER_WITHIN = 30  # lines

Start = tuple[int, Cells, list[Dialect]]  # lines above a header, the header, and its dialects


def headed_table(lines: Lines, names: Collection[str], layout: Layout) -> Table | None:
    """The table whose header has a column of one of these names, if there is one."""
    found = _headers(lines, set(map(column_key, names)), layout)
    if not (first := next(found, None)):
        _check_decoded(lines, 1)
        return None
    above, header, dialects = (
        first if layout.header_line else _unmistaken(lines, first, found, layout)
    )
    _check_decoded(lines, above + header.record.lines)
    titles = [line.strip() for line in islice(lines.ahead(), above) if line.strip()]
    skipped = ""
    if titles:
        which = "line 1" if above == 1 else f"lines 1 to {above}"
        shown = " / ".join(titles)
        shown = shown if len(shown) < 80 else shown[:76] + " ..."
        skipped = f"{lines.name}: skipped {which}, above the header: {shown!r}"
    lines.skip(above + header.record.lines)
    if len(header.record.cells) == 1 and layout.separator is None:
        _check_one_column(lines, dialects)
    return Table(lines, dialects, len(header.record.cells), header, skipped, layout.ragged)


def headless_table(lines: Lines, layout: Layout) -> Table:
    """Its separator is the one that gives most rows the width of the first."""
    dialects = layout.dialects()
    start = next((place for place, line in enumerate(lines.ahead()) if line.strip("\r\n")), 0)
    readings = read(lines, start, dialects)
    wide = {
        dialect: cells
        for dialect, (cells, *_) in readings.items()
        if len(cells) > 1
        and (dialect.separator == "\t" or layout.separator or not layout.tsv)
        and gt(*fit(lines, start, dialect, len(cells)))
    }
    separators = (
        {dialect.separator for dialect, cells in wide.items() if not _is_prose(cells)}
        or {dialect.separator for dialect in wide}
        or {next(filter(layout.allows_one_column, dialects)).separator}
    )
    readings = {d: record for d, record in readings.items() if d.separator in separators}
    if not claims(readings, dialects[0]):
        raise Unsettled(
            f"{lines.name} is empty, or has a quotation mark out of place in its first row",
            "mend it, or give --quote none if no cell is quoted",
        )
    first, dialects = settled(lines, start, readings, dialects[0])
    return Table(lines, dialects, len(first.record.cells))


def _headers(lines: Lines, keys: set[str], layout: Layout) -> Iterator[Start]:
    """Each of the first lines that could be the header, since it has one of the names."""
    dialects = layout.dialects()
    for above in [layout.header_line - 1] if layout.header_line else range(HEADER_WITHIN):
        named: Readings = {
            dialect: record
            for dialect, record in read(lines, above, dialects).items()
            if keys.intersection(map(column_key, Cells(record, dialect).texts))
        }
        wide = {dialect: record for dialect, record in named.items() if len(record.cells) > 1}
        named = wide or {d: record for d, record in named.items() if layout.allows_one_column(d)}
        if claims(named, dialects[0]):
            yield above, *settled(lines, above, named, dialects[0])


def _unmistaken(lines: Lines, first: Start, later: Iterator[Start], layout: Layout) -> Start:
    """The header, unless it could as well be a title or a row that has a column's name in it."""
    above, header, _ = first
    if _filled(header) == 1:  # a title such as "Reviews" can be the name of a column too
        for other in later:
            if _filled(other[1]) > 1 and _is_below_titles(lines, other, layout):
                if other[0] - above <= 2 and not _is_prose(other[1].record.cells):
                    return other
                raise Unsettled(
                    f"{lines.name}: the header may be line {above + 1} or line {other[0] + 1}",
                    "say which with --header-line",
                )
    titled = any(map(str.strip, islice(lines.ahead(), above)))
    if titled and not _is_below_titles(lines, first, layout):
        raise Unsettled(
            f"{lines.name}, line {above + 1}: this may be the header, or a row of data",
            "name a column of the real header, or give --header-line or --no-header",
        )
    return first


def _is_below_titles(lines: Lines, start: Start, layout: Layout) -> bool:
    """Whether no line above a header could be a row of its table, and most below it are."""
    above, header, dialects = start
    dialect, width = header.dialect, len(header.record.cells)
    titles = list(islice(lines.ahead(), above))
    if width == 1:  # where any line could be a row, a blank one must set the titles apart
        return not titles[-1].strip()
    for record in filter(None, (dialect.split([title]) for title in titles)):
        title = Cells(record, dialect)
        sparse = not any(map(str.strip, title.texts[1:])) or 2 * _filled(title) < _filled(header)
        if len(record.cells) >= width and not sparse:
            return False
    widths = range(2 if layout.ragged else max(2, _filled(header)), width + 1)
    fits = (fit(lines, above + header.record.lines, d, *widths) for d in dialects)
    return any(good > 0 and good >= bad for good, bad in fits)


def _check_one_column(lines: Lines, dialects: list[Dialect]) -> None:
    """Under a lone heading a comma is text, unless every row is split by it as no prose is."""
    for dialect, (cells, *_) in read(lines, 0, [d for d in dialects if d.quote == '"']).items():
        if len(cells) > 1 and not _is_prose(cells):
            good, bad = fit(lines, 0, dialect, len(cells))
            if good > 1 and not bad:
                raise Unsettled(
                    f"{lines.name} has one heading over rows of {len(cells)} cells",
                    "head them all, or give --separator none if each line is one text",
                )


def _is_prose(cells: Sequence[str]) -> bool:
    """Whether they may be the pieces of a sentence, which has a space after each comma."""
    return all(cell.startswith(" ") for cell in cells[1:])


def _filled(cells: Cells) -> int:
    return sum(bool(text.strip()) for text in cells.texts)


def _check_decoded(lines: Lines, count: int) -> None:
    for number, line in enumerate(islice(lines.ahead(), count), 1):
        try:
            check_decoded(line)
        except DataError as error:
            raise DataError(f"{lines.name}, line {number}: {error}") from None
