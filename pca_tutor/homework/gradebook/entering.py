"""Which row of a gradebook each result belongs in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from pca_tutor.errors import InputError
from pca_tutor.homework.gradebook.table import Gradebook
from pca_tutor.homework.results import Remark, Result
from pca_tutor.homework.student import Student
from pca_tutor.homework.submissions.identity import Register
from pca_tutor.homework.submissions.sources import Found
from pca_tutor.reading.text import quoted


def with_senders_known(found: Sequence[Found], book: Gradebook) -> list[Found]:
    """A file's name has only the LMS's number. The gradebook adds the id and e-mail address."""
    numbered = _numbered(book)
    numbers = {s.sender.lms_id for s, _ in found if s.sender and s.sender.lms_id.isdecimal()}
    if numbered and numbers and not numbers & numbered.keys():
        raise InputError(
            "The gradebook lists none of the students who handed in. Moodle's worksheet is for "
            "one assignment only: download it from the same page as the submissions.",
            about="gradebook",
        )
    known = []
    for submission, read in found:
        student = numbered.get(submission.sender.lms_id) if submission.sender else None
        # Blind marking calls a student "Participant 7001" here too.
        named = student and not student.name.endswith(student.lms_id)
        known.append(Found(replace(submission, sender=student) if named else submission, read))
    return known


def entered(
    results: Sequence[Result], book: Gradebook, out_of: Fraction
) -> tuple[list[Result], dict[Student, str]]:
    """The results, remarked on where a mark was held back, and the grades to enter."""
    register, numbered = Register(book.students), _numbered(book)

    def row_of(result: Result) -> Student | None:
        if result.lms_id in numbered:
            return numbered[result.lms_id]
        found = register.matching(result.student)
        return found[0] if len(found) == 1 else None

    rows = [row_of(result) if result.parts else None for result in results]
    claims = Counter(rows)
    remarked, grades = [], {}
    for result, row in zip(results, rows, strict=True):
        if result.marks is not None:
            grade = book.grade(result.marks, out_of)
            if fault := _obstacle(book, row, grade, claims[row]):
                result = result.with_remarks(Remark(fault, "not entered in the gradebook"))
            elif row:
                grades[row] = grade
        remarked.append(result)
    return remarked, grades


def _numbered(book: Gradebook) -> dict[str, Student]:
    return {student.lms_id: student for student in book.students if student.lms_id}


def _obstacle(book: Gradebook, row: Student | None, grade: str, claims: int) -> str:
    if not row:
        return "No row of the gradebook is plainly this student's."
    if claims > 1:
        return "Another sheet is for the same row of the gradebook."
    if other := book.other_grade(row, grade):
        return f"The gradebook's {quoted(other)} was kept. This sheet earns {grade}."
    return ""
