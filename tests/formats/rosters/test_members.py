import io
import pickle
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from xlsxwriter import Workbook

from barpoint.formats.errors import OverLimit, UnreadableFile
from barpoint.formats.rosters import limits
from barpoint.formats.rosters.columns import Columns
from barpoint.formats.rosters.members import Column, Member, read_roster

CLUB = [("Ann Lee", 1623.5, 1200), ("Bob Ray", 1500, 35), ("Cy Young", None, None)]
ROWS = [("Name", "Rating", "Experience"), *CLUB]


def xlsx(*, top=0, left=0, **sheets):
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows, top):
                sheet.write_row(number, left, row)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(rows, repeated=1):
    """Write a sheet as LibreOffice does, with its empty rest as repeated rows and cells."""

    def cell(value):
        if isinstance(value, int | float):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return f'<table:table-cell office:value-type="string"><text:p>{value or ""}</text:p></table:table-cell>'

    rest = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    row = '<table:table-row table:number-rows-repeated="{}">{}' + rest
    table = "".join(row.format(repeated, "".join(map(cell, each))) for each in rows) + row.format(1_000_000, "")
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = f'<office:spreadsheet><table:table table:name="A">{table}</table:table></office:spreadsheet>'
    content = f"<office:document-content {spaces}><office:body>{body}</office:body></office:document-content>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": content,
        }
    )


def people(roster):
    return [(member.name, member.rating, member.experience) for member in roster.members]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Rating,Experience\nAnn Lee,1623.5,1200\nBob Ray,1500,35\nCy Young,,",
        'PLAYER NAME,Exp.,Rating (Jan)\n"Lee, Ann","1,200","1,623.50"\n"Ray, Bob",35,"1,500"\n"Young, Cy",-,n/a',
        "sep=;\nRangliste 2026;;\n\nPlatz;Name;Vorname;;Wertung;Erfahrung\n1;Lee;Ann;;1.623,5;1.200\n;;;;\n"
        "2;Ray;Bob;;1.500;35\n3;Young;Cy;;;\n4;;;;;\n;Summe;;;3123,5;1235\nStand: 2.1.2027",
        "Nombre\tApellidos\tPuntuación\tExperiencia\nAnn\tLee\t1 623,5\t1 200\nBob\tRay\t1500\t35\nCy\tYoung",
        "SIRA;ADI SOYADI;PUAN;DENEYİM\n1;Ann Lee;1623,5;1200\n2;Bob Ray;1500;35\n3;Cy Young;;\nToplam;;3123,5;",
        "ΕΠΩΝΥΜΟ;ΟΝΟΜΑ;ΒΑΘΜΟΛΟΓΙΑ;ΕΜΠΕΙΡΙΑ\nLee;Ann;1623,5;1200\nRay;Bob;1500;35\nYoung;Cy;0;",
        "ردیف,نام,نام‌خانوادگی,ریتینگ,تجربه\n۱,Ann,Lee,۱۶۲۳٫۵,۱٬۲۰۰\n۲,Bob,Ray,۱۵۰۰,۳۵\n۳,Cy,Young,,",
        "№;Фамилия;Имя;Рейтинг;Опыт\n1;Lee;Ann;1623,5;1200\n2;Ray;Bob;1500;35\n3;Young;Cy;;\n;Итого;;3123,5;1235",
        "الرقم,الاسم,التصنيف,الخبرة\n١,Ann Lee,١٦٢٣٫٥,١٢٠٠\n٢,Bob Ray,١٥٠٠,٣٥\n٣,Cy Young,,",
        "順位,氏名,レーティング,経験値\n1,Ann Lee,１６２３．５,１２００\n2,Bob Ray,1500,35\n3,Cy Young,,",
        "Name,Peak rating,Rating,Rating change,XP\nAnn Lee,1700,1623.5,3,1200\nBob Ray,1600,1500,-2,35\nCy Young",
        "Ann Lee,1623.5,1200\nBob Ray,1500,35\nCy Young,,",
        "Our club\n1001;Ann;Lee;1623,5;1200\n1002;Bob;Ray;1500;35\n1003;Cy;Young;;",
        "Ratings:\n1. Ann Lee 1623.5 1200\n2. Bob Ray 1500 35\n3. Cy Young",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_however_it_is_written_a_roster_gives_its_members(text, encoding):
    roster = read_roster(text.replace("\n", "\r\n").encode(encoding))
    assert (people(roster), roster.refused, roster.question) == (CLUB, [], None)


def test_a_spreadsheet_keeps_its_row_numbers_and_column_letters():
    roster = read_roster(xlsx(top=2, left=1, Notes=[["Ask Di about these"]], Club=[["Our club"], [], *ROWS]))
    assert roster.members == [Member(row, *member) for row, member in enumerate(CLUB, 6)]
    assert (roster.sheets, roster.sheet, roster.taken) == (["Notes", "Club"], 1, Columns(1, None, None, 2, 3))
    assert roster.columns[1] == Column(2, "C", "Rating", ["1623.5", "1500"])
    assert [each.row for each in roster.skipped] == [3, 5]
    assert pickle.loads(pickle.dumps(roster)) == roster


def test_an_ods_file_is_read_despite_its_million_empty_rows():
    assert people(read_roster(ods(ROWS))) == CLUB


def test_a_doubtful_row_is_named_and_stops_no_other():
    rows = "Ann,15OO,1", "Bob,1500,2.5", ",1500,3", "Cy,1500,5,4", "Di,1400,5", "DI,1300,6", "Ed,#REF!,", "Ann,1600,"
    roster = read_roster("\n".join(["Name,Rating,Experience", *rows]).encode())
    assert people(roster) == [("Di", 1400, 5), ("Ann", 1600, None)]
    assert [(each.row, each.detail) for each in roster.refused] == [
        (2, "“Ann”: The rating “15OO” is not a number from 100 to 4,000."),
        (3, "“Bob”: The experience “2.5” is not a whole number from 0 to 1,000,000."),
        (4, "There is no name here."),
        (5, "“Cy”: This row has more cells than there are headings. Look for a stray comma."),
        (7, "DI is in the list already."),
        (8, "“Ed”: The rating “#REF!” is not a number from 100 to 4,000."),
    ]


@pytest.mark.parametrize("heading", ["Born", "Member no", "Season points"])
def test_other_numbers_are_not_taken_for_ratings(heading):
    first = 12 if "points" in heading else 1975
    assert people(read_roster(f"Name,{heading}\nAnn,{first}".encode())) == [("Ann", None, None)]


def test_two_columns_of_ratings_are_asked_about():
    data = b"Name,Rating 2025,Rating 2026\nAnn,1500,1600"
    asked = read_roster(data)
    assert (asked.question, asked.members) == ("Columns B and C may both be ratings. Choose one.", [])
    assert people(read_roster(data, columns=Columns(name=0, rating=2))) == [("Ann", 1600, None)]


def test_two_sheets_of_people_are_asked_about_unless_one_has_them_all():
    data = xlsx(North=ROWS[:2], South=[ROWS[0], ROWS[2]])
    assert read_roster(data).question == "The sheets “North” and “South” both list people. Choose one."
    assert people(read_roster(data, sheet=1)) == [CLUB[1]]
    assert people(read_roster(xlsx(Top=ROWS[:2], All=ROWS))) == CLUB


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"sheet": 1}, "no such sheet"),
        ({"columns": Columns(name=9)}, "no such column"),
        ({"columns": Columns(name=0, rating=0)}, "only one thing"),
        ({"columns": Columns(rating=1)}, "whole names"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(choice, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_roster(b"Name,Rating\nAnn,1500", **choice)


@pytest.mark.parametrize(
    "data",
    [xlsx(A=ROWS)[:900], zipped({"word/document.xml": "<a/>"}), b"\xd0\xcf\x11\xe0 and no more", b"%PDF-1.7\nAnn"],
    ids=["cut short", "a document", "a damaged xls", "a PDF"],
)
def test_what_is_no_roster_is_refused(data):
    with pytest.raises(UnreadableFile, match="no spreadsheet or list"):
        read_roster(data)


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"A" * (limits.MAX_BYTES + 1),
        lambda: b"Ann,1500\n" * (limits.MAX_ROWS + 1),
        lambda: b"Ann\n" * (limits.MAX_ROWS + 1),
        lambda: b"Ann " * 300_000,
        lambda: b"Name,Rating\nAnn" + b",1" * limits.MAX_COLUMNS,
        lambda: xlsx(top=1_000_000, left=16_000, A=ROWS),
        lambda: xlsx(top=3_000, left=100, A=ROWS, B=ROWS),
        lambda: ods(ROWS, repeated=1_000_000),
        lambda: zipped({"content.xml": b" " * (limits.MAX_UNPACKED_BYTES + 1)}),
    ],
    ids=["bytes", "rows", "lines", "characters", "columns", "a far cell", "cells", "repeated rows", "unpacked"],
)
def test_a_file_past_a_limit_is_refused(make):
    with pytest.raises(OverLimit):
        read_roster(make())


def test_a_large_club_is_within_the_limits():
    rows = (f"Ann {n},1500" + ",x" * 98 for n in range(2_000))
    assert len(read_roster("\n".join(["Name,Rating" + ",Note" * 98, *rows]).encode()).members) == 2_000


def test_an_exponent_is_read_and_a_row_of_punctuation_is_skipped():
    roster = read_roster(b"Name,Rating\n---,---\nAnn,1.6235E+03")
    assert (people(roster), roster.refused) == ([("Ann", 1623.5, None)], [])


@pytest.mark.parametrize(("data", "cause"), [(b"Name,Rating", "nobody"), (b"No.,Rating\n1,1500", "No column of names")])
def test_a_table_without_names_says_so(data, cause):
    assert cause in read_roster(data).question


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [("tr", "cp1254", "Adı;Puanı\nAyşe Yılmaz;1500"), ("ja", "cp932", "氏名;レート\n山田太郎;1500")],
)
def test_the_language_helps_to_read_a_windows_file(language, encoding, text):
    name = text.split("\n")[1].split(";")[0]
    assert people(read_roster(text.encode(encoding), language)) == [(name, 1500, None)]


@pytest.mark.parametrize(
    "text", ["Name,Rating\n\x1b[1;31mAnn Lee\x1b[0m,1600\nBo Ray,1500", "\x1b[31mAnn Lee\x1b[m\nBo Ray"]
)
def test_a_terminal_s_colour_codes_are_no_part_of_a_name(text):
    assert [each.name for each in read_roster(text.encode(), "en").members] == ["Ann Lee", "Bo Ray"]
