import csv
from contextlib import suppress
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command

from tests.characters.exchange.games import bring_in, preview
from tests.program import DATA
from tests.reading import problems

openpyxl = pytest.importorskip("openpyxl")
opendocument = pytest.importorskip("odf.opendocument")
odf_table = pytest.importorskip("odf.table")
odf_text = pytest.importorskip("odf.text")


def typed(cell):
    with suppress(ValueError):
        return float(cell)
    return cell


ROSTER = [list(map(typed, row)) for row in csv.reader(StringIO((DATA / "roster.csv").read_text()))]
WORKSHEETS = {
    "Prices": [["Name", "Notes"], ["Rope", "Cheap"]],
    "Party": [["Our party"], [""], *ROSTER],
    "Old": ROSTER[:2],
}


def xlsx(worksheets, **more_cells):
    workbook = openpyxl.Workbook()
    for name, rows in worksheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for place, value in more_cells.items():
        sheet[place] = value
    workbook.save(file := BytesIO())
    return file.getvalue()


def ods(worksheets, repeated=1):
    document = opendocument.OpenDocumentSpreadsheet()
    for name, rows in worksheets.items():
        document.spreadsheet.addElement(table := odf_table.Table(name=name))
        for values in rows:
            table.addElement(row := odf_table.TableRow(numberrowsrepeated=repeated))
            for value in values:
                kind = {"valuetype": "float", "value": value} if isinstance(value, float) else {"valuetype": "string"}
                row.addElement(cell := odf_table.TableCell(numbercolumnsrepeated=repeated, **kind))
                cell.addElement(odf_text.P(text=str(value)))
    document.write(file := BytesIO())
    return file.getvalue()


def padded():
    with ZipFile(file := BytesIO(xlsx(WORKSHEETS)), "a", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(51_000_000))
    return file.getvalue()


@pytest.fixture
def sheets(tmp_path):
    def sheets(name, content):
        (path := tmp_path / name).write_bytes(content)
        call_command("sheet", path, stdout=(printed := StringIO()))
        return printed.getvalue()

    return sheets


@pytest.mark.parametrize("write", [xlsx, ods])
def test_the_first_worksheet_with_a_whole_header_gives_what_the_csv_gives(sheets, write):
    expected = sheets("party.csv", (DATA / "roster.csv").read_bytes())
    assert sheets(f"party.{write.__name__}", write(WORKSHEETS)) == expected


def test_a_workbook_imports_on_the_site(table):
    assert "From the worksheet “Party”" in preview(table.gm, table.campaign, xlsx(WORKSHEETS), "Party.XLSX")
    arrived = bring_in(table.gm, table.campaign, xlsx(WORKSHEETS), "Party.XLSX")
    assert [(each.name, each.stats["ST"]) for each in arrived] == [("Ranil", 135), ("Zoë", 80)]


def test_a_huge_worksheet_after_the_party_does_no_harm(sheets):
    assert sheets("party.xlsx", xlsx(WORKSHEETS, XFD1048576="stray")).startswith("Ranil")


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("cut.xlsx", lambda: xlsx(WORKSHEETS)[:2000], "is damaged"),
        ("text.ods", lambda: b"Name,ST", "is damaged"),
        ("locked.xlsx", (DATA / "locked.xlsx").read_bytes, "locked with a password"),
        ("padded.xlsx", padded, "too large once unpacked"),
        ("far.xlsx", lambda: xlsx({"Party": ROSTER}, CA1048576="stray"), "too large once unpacked"),
        ("repeated.ods", lambda: ods({"Party": [["x" * 5000]]}, repeated=1000), "too large once unpacked"),
        ("prices.xlsx", lambda: xlsx({"Prices": WORKSHEETS["Prices"]}), "row 1 of “Prices”: the header needs"),
        ("empty.xlsx", lambda: xlsx({}), "no header row"),
        ("broken.xlsx", lambda: xlsx({"Party": [[], *ROSTER]}, C3="#DIV/0!"), "row 3: ST: its formula gives #DIV/0!"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_a_workbook_that_cannot_be_read_is_refused_with_its_cause(sheets, name, make, message):
    with pytest.raises(CommandError, match=message):
        sheets(name, make())


def test_the_site_gives_the_cause_beside_the_file(table):
    page = preview(table.gm, table.campaign, (DATA / "locked.xlsx").read_bytes(), "party.xlsx")
    assert "locked with a password" in problems(page)["file"]
