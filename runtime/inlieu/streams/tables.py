"""CSV and TSV as spreadsheets and people save them: any separator, title rows, empty rows."""

import csv
import re
from collections.abc import Collection, Iterator
from itertools import chain, islice, product
from typing import Any, NamedTuple

from inlieu.errors import DataError
from inlieu.streams.lines import MAX_LINE
from inlieu.streams.parallel import Row

HEADER_WITHIN = 30  # lines
SAMPLE = 200


class Table(NamedTuple):
    delimiter: str
    quoted: bool  # if not, a quotation mark is just a character, and cells keep theirs
    header: list[str]
    rows: Iterator[Row]  # each holds its cells, or the DataError that says why it has none

    def column(self, names: Collection[str]) -> int | None:
        found = [i for i, cell in enumerate(self.header) if column_key(cell) in names]
        if len(found) > 1:
            raise DataError(
                f"{len(found)} columns are headed {self.header[found[0]]!r} or alike; rename one"
            )
        return found[0] if found else None


def column_key(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name.lower()).strip(' "')


def read_table(lines: Iterator[str], names: Collection[str]) -> Table | None:
    """The table whose header has a column of one of these names, if there is one."""
    csv.field_size_limit(MAX_LINE)
    sample = list(islice(lines, SAMPLE))
    headers = []
    for (number, line), delimiter in product(enumerate(sample[:HEADER_WITHIN]), ",;\t|"):
        cells = next(csv.reader([line], delimiter=delimiter), [])
        if any(column_key(cell) in names for cell in cells):
            headers.append((len(cells) > 1, -number, len(cells), delimiter))
    if not headers:
        return None
    wide, place, _, delimiter = max(headers, key=lambda header: header[:3])
    sample = sample[-place:]
    if not wide:  # one column, so a comma in it is just a comma unless the cells are quoted
        delimiter = "," if any(line.startswith('"') for line in sample) else "\t"
    quoted = delimiter != "\t" or _is_quoted_tsv(sample)
    reader = csv.reader(
        chain(sample, lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=f"{delimiter} " in sample[0],
        strict=True,
    )
    rows = _rows(reader, delimiter, -place)
    header = next(rows).content
    if isinstance(header, DataError):
        raise header
    return Table(delimiter, quoted, header, rows)


def _is_quoted_tsv(sample: list[str]) -> bool:
    """Spreadsheets quote TSV cells. Most data sets do not, and theirs may open a quotation."""
    reader = csv.reader(sample, delimiter="\t", strict=True)
    try:
        rows = list(reader)
    except csv.Error:
        return False
    cells = [cell for row in rows for cell in row]
    return sample[0].startswith('"') or any(
        "\n" in cell or "\t" in cell or ('"' in cell and cell.replace('"', '""') in "".join(sample))
        for cell in cells
    )


def _rows(reader: Any, delimiter: str, skipped: int) -> Iterator[Row]:
    width = 0
    while True:
        line = skipped + reader.line_num + 1
        try:
            cells = next(reader, None)
        except csv.Error as error:
            yield Row(line, DataError(f"a quotation mark is out of place ({error})"))
            continue
        if cells is None:
            return
        if any(map(str.strip, cells)):
            width = width or len(cells)
            if any(map(str.strip, cells[width:])):
                cure = f"quote the cell that holds {delimiter!r}"
                yield Row(line, DataError(f"{len(cells)} cells under {width} headings; {cure}"))
            else:
                yield Row(line, cells[:width] + [""] * (width - len(cells)))
