"""One sheet of an xlsx, xls or ods workbook to cells."""

import datetime
import io
import re
import zipfile
import zlib

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from pca_tutor.errors import InputError
from pca_tutor.limits import MAX_UNPACKED_BYTES
from pca_tutor.reading.cells import number_places
from pca_tutor.reading.grid import Grid, check_size, listed
from pca_tutor.reading.text import quoted, suggestion

_SAVE_AS = "Open it in a spreadsheet and save the table as xlsx or CSV."


def split_workbook(data: bytes, sheet: str | None) -> Grid:
    try:
        if data.startswith(b"PK"):
            _check_archive(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return (
                _read_sheet(book, _find_sheet(book, sheet))
                if sheet is not None
                else _first_table(book)
            )
    except InputError:
        raise
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
    ):
        raise InputError(f"The file is damaged, or is not a workbook. {_SAVE_AS}") from None


def _find_sheet(book: CalamineWorkbook, wanted: str) -> str:
    names = book.sheet_names
    positions = {str(position): name for position, name in enumerate(names, 1)}
    known = positions | {name.strip().casefold(): name for name in names}
    if (name := known.get(wanted.strip().casefold())) is None:
        raise InputError(
            f"The workbook has no sheet {quoted(wanted)}.{suggestion(wanted, names)} "
            f"Its sheets are {listed([quoted(name) for name in names], 20)}."
        )
    return name


def _first_table(book: CalamineWorkbook) -> Grid:
    """The first visible sheet with a table of numbers on it, or else the nearest to that."""
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    best, most = Grid([], []), -1
    for name in names:
        grid = _read_sheet(book, name)
        counts = [len(number_places(row)) for row in grid.rows[:100]]
        if sum(counts) > most or sum(count > 1 for count in counts) > 1:
            best, most = grid, sum(counts)
            if others := [quoted(other) for other in names if other != name]:
                best = grid.noting(
                    f"Sheet {quoted(name)} was read, and not {listed(others)}; --sheet chooses another."
                )
        if sum(count > 1 for count in counts) > 1:
            break
    return best


def _read_sheet(book: CalamineWorkbook, name: str) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    check_size(sheet.height, sheet.height * sheet.width)
    top, left = sheet.start or (0, 0)
    rows = [list(map(_text, row)) for row in sheet.to_python(preserve_errors=True)]
    return Grid(rows, range(top + 1, top + 1 + len(rows)), left + 1, workbook=True)


def _text(cell: object) -> str:
    match cell:
        case float():
            # A spreadsheet keeps 15 digits, so that 0.1 is one tenth.
            text = f"{cell:.15g}"
            # A fourth decimal shows that the point in 1.234 does not mark thousands.
            return text + "0" if text[-4:-3] == "." else text
        case CellError():
            return cell.value
        case datetime.timedelta():
            return str(cell).replace(" days, ", ":").replace(" day, ", ":")
        case _:
            return str(cell)


def _check_archive(data: bytes) -> None:
    """Measure the sheets first: the library lays out every cell up to the farthest one."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if size > MAX_UNPACKED_BYTES:
            raise InputError(
                f"The workbook unpacks to {size / 1e6:,.0f} MB, and the limit is "
                f"{MAX_UNPACKED_BYTES // 10**6} MB. Save the one sheet as CSV."
            )
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise InputError(
                "The file is a zip archive, but not an xlsx or ods workbook. Unpack it, or save the table as xlsx or CSV."
            )
        for member in archive.infolist():
            with archive.open(member) as stream:
                xml = stream.read(member.file_size + 1)
            if member.filename == "content.xml":
                for table in xml.split(b"</table:table>"):
                    check_size(0, _ods_area(table))
            elif "worksheets/" in member.filename:
                check_size(0, _xlsx_area(xml))


def _xlsx_area(xml: bytes) -> int:
    """Rows times columns, from A1 to the farthest cells that are not just formatting."""
    end = max(xml.rfind(b"</c>"), xml.rfind(b":c>"), 0)
    last = re.compile(rb' r="[A-Z]+(\d{1,9})"').match(xml, max(xml.rfind(b' r="', 0, end), 0))
    # Up to column Z even a sheet's full million rows fit in memory.
    far = set(re.findall(rb' r="([A-Z]{2,3})\d++"[^>/]*+>', xml))
    width = max(
        (sum((c - 64) * 26**k for k, c in enumerate(name[::-1])) for name in far), default=1
    )
    height = int(last[1]) if last else 0
    return height * (width if height < 200_000 else max(width, 26))


def _ods_area(table: bytes) -> int:
    def extent(xml: bytes, element: bytes, repeated: bytes) -> int:
        xml = xml[: xml.find(b">", last) if (last := xml.rfind(b"office:value-type")) >= 0 else 0]
        repeats = re.findall(repeated + rb'-repeated="(\d{1,12})"', xml)
        return xml.count(element) + sum(int(count) - 1 for count in repeats)

    rows = table.split(b"</table:table-row>")
    width = max(
        extent(row, b"<table:table-cell", b"columns")
        for row in rows[1:] + [rows[0].rpartition(b"<table:table-row")[2]]
    )
    return width * extent(table, b"<table:table-row", b"rows")
