"""Replaces cells in an XLSX file. It edits the XML, so drawings and everything else are kept."""

import io
import posixpath
import zipfile
from collections.abc import Collection, Mapping
from xml.dom.minidom import Document, Element, parseString

from openpyxl import load_workbook
from openpyxl.utils import coordinate_to_tuple, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from grader.core.errors import GradeboxError
from grader.intake.sheets import Spreadsheet


def edited_workbook(
    sheet: Spreadsheet, edits: Mapping[int, Mapping[int, str | float]], dropped: Collection[int]
) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(sheet.path) as old, zipfile.ZipFile(saved, "w") as new:
        book_name = _related(old, "", "Type", "officeDocument")
        book = parseString(old.read(book_name))
        [tab] = (each for each in _all(book, "sheet") if each.getAttribute("name") == sheet.tab)
        [link] = (value for (_, name), value in tab.attributes.itemsNS() if name == "id")
        tab_name = _related(old, book_name, "Id", link)
        cells = parseString(old.read(tab_name))
        _fill(sheet, cells, edits)
        for settings in _all(book, "calcPr"):  # formulas may depend on the new marks
            settings.setAttribute("fullCalcOnLoad", "1")
        changed = {book_name: book.toxml("utf-8"), tab_name: cells.toxml("utf-8")}
        for member in old.infolist():
            new.writestr(member, changed.get(member.filename) or old.read(member))
    if dropped:  # only from an LMS's own export, which has no drawings or formulas to lose
        workbook, saved = load_workbook(saved, data_only=True), io.BytesIO()
        for column in sorted(dropped, reverse=True):
            workbook[sheet.tab].delete_cols(column + 1)
        workbook.save(saved)
    return saved.getvalue()


def _all(node: Document | Element, tag: str) -> list[Element]:
    return list(node.getElementsByTagNameNS("*", tag))


def _related(archive: zipfile.ZipFile, part: str, attribute: str, wanted: str) -> str:
    folder, name = posixpath.split(part)
    links = parseString(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
    target = next(
        each.getAttribute("Target")
        for each in _all(links, "Relationship")
        if each.getAttribute(attribute).rpartition("/")[2] == wanted
    )
    return posixpath.normpath(posixpath.join(folder, target)).lstrip("/")


def _fill(
    sheet: Spreadsheet, page: Document, edits: Mapping[int, Mapping[int, str | float]]
) -> None:
    for merged in _all(page, "mergeCell"):
        area = CellRange(merged.getAttribute("ref"))
        for row in range(area.min_row, area.max_row + 1):
            if any(area.min_col <= at + 1 <= area.max_col for at in edits.get(row - 1, ())):
                raise GradeboxError(f"{sheet.path}, row {row}: unmerge the cells.")
    row = 0
    for line in _all(page, "row"):
        row = int(line.getAttribute("r") or row + 1)
        for column, value in edits.get(row - 1, {}).items():
            cell = _cell(page, line, row, column + 1)
            if _all(cell, "f"):
                raise GradeboxError(
                    f"{sheet.path}: {cell.getAttribute('r')} holds a formula. "
                    "Clear it, or name another --column."
                )
            _set(page, cell, value)


def _cell(page: Document, line: Element, row: int, column: int) -> Element:
    """A row lists its cells in order, and leaves out those that are empty."""
    at, following = 0, None
    for cell in _all(line, "c"):
        at = coordinate_to_tuple(cell.getAttribute("r"))[1] if cell.hasAttribute("r") else at + 1
        if at == column:
            return cell
        if at > column:
            following = cell
            break
    cell = _child(page, line, "c")
    cell.setAttribute("r", f"{get_column_letter(column)}{row}")
    line.insertBefore(cell, following)
    return cell


def _set(page: Document, cell: Element, value: str | float) -> None:
    for old in list(cell.childNodes):
        cell.removeChild(old)
    is_text = isinstance(value, str)
    cell.setAttribute("t", "inlineStr" if is_text else "n")
    holder = _child(page, _child(page, cell, "is"), "t") if is_text else _child(page, cell, "v")
    holder.appendChild(page.createTextNode(str(value)))


def _child(page: Document, parent: Element, tag: str) -> Element:
    name = f"{parent.prefix}:{tag}" if parent.prefix else tag
    return parent.appendChild(page.createElementNS(parent.namespaceURI, name))
