"""Marks against a stored record of schema 1, which every later release must still open."""

import csv
import io
import json
import os
from pathlib import Path

import pytest
from pypdf import PdfReader

from pca_tutor.cli.mark import feedback_names
from pca_tutor.tutor.classroom import grading

RECORD = Path(__file__).with_name("assignment_schema_1.json").read_bytes()
# Variant 02 has C = [6, -6; -6, 15].
RIGHT = "mean = 5, 7\ncovariance = [6, -6; -6, 15]\neigenvalues = 18, 3\n"
DIVIDED_BY_N = "mean = 5, 7\ncovariance = [4.8, -4.8; -4.8, 12]\neigenvalues = 14.4, 2.4\n"


def sheet(name="Student 1", variant="02", answers=RIGHT):
    return f"name = {name}\nvariant = {variant}\n{answers}"


def put(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def rows(folder="out"):
    text = Path(folder, "marks.csv").read_bytes().decode("utf-8-sig")
    return {row["file"]: row for row in csv.DictReader(io.StringIO(text))}


def feedback():
    folder = Path("out/feedback")
    return {p.relative_to(folder).as_posix(): p.read_text("utf-8") for p in folder.rglob("*.md")}


@pytest.fixture
def mark(tutor):
    put({"hw/assignment.json": RECORD})

    def mark(sheets, *options, out="out"):
        put({f"in/{name}": content for name, content in sheets.items()})
        return tutor("mark", "hw", "in", "-o", out, "--format", "markdown", *options)

    return mark


def test_marks_feedback_and_summary(mark):
    run = mark({"a.txt": sheet(), "b.txt": sheet("Student 2", answers=DIVIDED_BY_N)})
    assert run.status == 0
    assert Path("out/marks.csv").read_text("utf-8-sig").splitlines()[0] == (
        "file,name,variant,mean,centered,covariance,polynomial,eigenvalues,e1,e2,ratios,z1,"
        "reconstruction_error,marks,out_of,note"
    )
    assert ",".join(rows()["a.txt"].values()).startswith(
        "a.txt,Student 1,02,1,0,1,0,1,0,0,0,0,0,3,10"
    )
    assert ",".join(rows()["b.txt"].values()).startswith(
        "b.txt,Student 2,02,1,0,0,0,1,0,0,0,0,0,2,10"
    )
    page = feedback()["b.md"]
    assert "Marks: 2 out of 10" in page
    assert "Not answered" in page
    assert "You divided by" in page
    lines = [line.replace("│", "").split() for line in run.out.splitlines()]
    assert ["eigenvalues", "1", "1", "0", "0"] in [line[:5] for line in lines]
    assert ["wrong", "divisor", "1", "covariance"] in lines
    assert "No marked sheet for variants 01, 03." in run.out


def test_feedback_is_pdf_unless_asked(mark, tutor):
    put({"in/a.txt": sheet("Étudiant 1 *$x$*")})
    assert tutor("mark", "hw", "in", "-o", "out").status == 0
    assert "Étudiant 1 *$x$*" in PdfReader("out/feedback/a.pdf").pages[0].extract_text()


def test_feedback_gives_no_advice_about_options(mark):
    answers = "covariance = [37.25, 37.75; 37.75, 76.25]\nratios = (\nsurprise = 1\n"
    mark({"a.txt": sheet(answers=answers)})
    page = feedback()["a.md"]
    assert "subtract the mean" in page
    assert not any(advice in page for advice in ("--no-center", "-template", "check again"))


def test_only_whole_lines_of_the_paper_earn_marks(mark):
    mark({"a.txt": sheet(answers="trace = 21\nv1 = 1, -2\nlambda1 = 18\nmean = 5, 7\nmean = 5, 7")})
    assert rows()["a.txt"]["marks"] == "1"
    assert "Marks: 1 out of 10" in feedback()["a.md"]


@pytest.mark.parametrize("typed", ["2", "02", "002", "#2", "# 02", "No. 2", '"02"', "2.0", "２"])
def test_a_variant_however_it_is_typed(mark, typed):
    mark({"a.txt": sheet(variant=typed)})
    assert (rows()["a.txt"]["variant"], rows()["a.txt"]["marks"]) == ("02", "3")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_however_it_is_saved(mark, encoding):
    content = sheet("Élève 1").replace("\n", "\r\n").encode(encoding)
    mark({"Élève 1_17_assignsubmission_file/answers": content})
    (row,) = rows().values()
    assert (row["name"], row["marks"], row["note"]) == ("Élève 1", "3", "")
    assert Path("out/marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert list(feedback()) == ["Élève 1_17_assignsubmission_file/answers.md"]


@pytest.mark.parametrize(
    ("content", "marks", "note"),
    [
        (b"", "", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "", "not plain text"),
        (b"PK\x03\x04word", "", "not plain text"),
        pytest.param(b"a" * 1_000_001, "", "limit", id="huge"),
        ("Sorry this is late.", "", "not an answer sheet"),
        (sheet(variant="99"), "", "no variant “99”"),
        (sheet(variant="-2"), "", "no variant"),
        (sheet(variant="1 or 2"), "", "no variant"),
        (sheet(variant=""), "", "those of variant 02"),
        (sheet(variant="3"), "1", "those of variant 02"),
        (sheet() + sheet("Student 3", "03"), "", "more than one variant"),
        (sheet(name=""), "3", "no name"),
        (sheet(answers="mean =\n"), "0", "no answers"),
        (sheet(answers=RIGHT + "e1 = (1,"), "3", "Line 6 can't be read"),
    ],
)
def test_a_troubled_file_gets_a_note_and_stops_nothing(mark, content, marks, note):
    run = mark({"bad.txt": content, "good.txt": sheet("Student 2")})
    assert run.status == 0
    assert (rows()["bad.txt"]["marks"], rows()["good.txt"]["marks"]) == (marks, "3")
    assert note in rows()["bad.txt"]["note"]
    assert "bad.txt" in run.out


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_things_that_are_not_files_get_rows(mark):
    Path("in").mkdir()
    os.mkfifo("in/pipe")
    Path("in/broken").symlink_to("nowhere")
    Path("in/loop").symlink_to(".")
    assert mark({}).status == 0
    assert list(rows()) == ["broken", "loop", "pipe"]
    assert all(row["note"].startswith("Not marked") for row in rows().values())
    assert Path("out/feedback").is_dir()


def test_a_fault_in_marking_one_sheet_spares_the_rest(mark, monkeypatch):
    real = grading.mark

    def faulty(solution, sheet, **options):
        return 1 / 0 if sheet.name == "Student 1" else real(solution, sheet, **options)

    monkeypatch.setattr(grading, "mark", faulty)
    mark({"a.txt": sheet(), "b.txt": sheet("Student 2")})
    assert "Not marked" in rows()["a.txt"]["note"]
    assert rows()["b.txt"]["marks"] == "3"


def test_duplicates_keep_their_marks_and_name_each_other(mark):
    later = sheet("1, student", answers=DIVIDED_BY_N)
    run = mark({"a.txt": sheet(), "b.txt": sheet(), "c.txt": later, "d.txt": sheet("Student 2")})
    assert [row["marks"] for row in rows().values()] == ["3", "3", "2", "3"]
    assert rows()["a.txt"]["note"] == (
        "Duplicate: the same sheet as “b.txt”. Duplicate: the same name as “c.txt”. "
        "The same variant as “d.txt”."
    )
    assert "mean 2.7" in run.out


def test_sharing_a_variant_is_no_news_in_a_class_that_has_to(mark):
    mark({f"{i}.txt": sheet(f"Student {i}") for i in (10, 2, 3, 1)})
    assert {name: row["note"] for name, row in rows().items()} == dict.fromkeys(rows(), "")
    assert list(rows()) == ["1.txt", "2.txt", "3.txt", "10.txt"]


def test_students_text_stays_text(mark):
    sheets = {"=1.txt": sheet("=1+1"), "b.txt": sheet("../x\x1b[31m"), "c.txt": sheet("@a", "+A1")}
    run = mark(sheets)
    cells = [(row["file"], row["name"], row["variant"]) for row in rows().values()]
    assert cells == [("'=1.txt", "'=1+1", "02"), ("b.txt", "../x", "02"), ("c.txt", "'@a", "'+A1")]
    assert sorted(feedback()) == ["=1.md", "b.md"]
    assert "\x1b" not in run.out


def test_feedback_names_never_clash():
    files = ["a.md", "a.txt", "A.TXT", "b.pdf/c.txt", "b.txt", "x" * 250 + ".txt"]
    names = [name.as_posix() for name in feedback_names(list(map(Path, files)), ".pdf").values()]
    assert names == ["a.pdf", "a.txt.pdf", "A-2.pdf", "b.pdf/c.pdf", "b.txt.pdf", "x" * 60 + ".pdf"]


def test_earlier_results_among_the_submissions_are_not_marked(mark):
    mark({"a.txt": sheet(), "b.txt": sheet()}, out="in/out")
    Path("in/b.txt").unlink()
    assert mark({"out/late.txt": sheet()}, "--force", out="in/out").status == 0
    assert list(rows("in/out")) == ["a.txt", "out/late.txt"]
    assert not Path("in/out/feedback/b.md").exists()
    assert Path("in/out/late.txt").read_text() == sheet()


@pytest.mark.parametrize("out", [".", "in", "hw", "in/../in"])
def test_the_results_never_go_over_the_inputs(mark, out):
    run = mark({"a.txt": sheet()}, "--force", out=out)
    assert run.status == 2
    assert "among the inputs" in run.err
    assert sorted(path.name for path in Path().rglob("*")) == [
        "a.txt",
        "assignment.json",
        "hw",
        "in",
    ]


def changed(**fields):
    return json.dumps(json.loads(RECORD) | fields)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (RECORD[:200], "line 8"),
        (b"\xff\x00\xff", "damaged"),
        (b"[]", "“schema”"),
        (changed(schema=2, variants=None), "Upgrade"),
        (changed(conventions={"divisor": "n-2"}), "conventions"),
        (changed(components=3), "“components”"),
        (changed(variants=[]), "0 variants"),
        (
            changed(variants=[{"variant": "01", "data": [[1, 2], [3], [4, 5], [6, 7]]}]),
            "variant 01",
        ),
        (changed(variants=[{"variant": "01", "data": [[1, 2]] * 4}]), "variant 01"),
        (RECORD.replace(b'"03"', b'"2"'), "same number"),
        (RECORD.replace(b"[6, 11]", b'[6, "11"]'), "variant 01"),
    ],
    ids=lambda value: value[:12],
)
def test_a_damaged_record_is_refused_with_its_fault(mark, record, message):
    put({"hw/assignment.json": record})
    run = mark({"a.txt": sheet()})
    assert run.status == 2
    assert message in run.err
    assert not Path("out").exists()


def test_missing_and_swapped_folders(mark, tutor):
    assert "in was not found" in mark({}).err
    Path("in").mkdir()
    assert "no files" in mark({}).err
    assert "generate wrote first" in tutor("mark", "in", "hw", "-o", "out").err
