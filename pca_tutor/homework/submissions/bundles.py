"""Sorts what was handed in by student, and settles which variant each is marked against."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pca_tutor.errors import InputError, option
from pca_tutor.frozen import frozen
from pca_tutor.homework.assignment import WHERE_TO_ANSWER, Assignment, Variant
from pca_tutor.homework.results import Remark
from pca_tutor.homework.student import Student
from pca_tutor.homework.submissions.identity import Doubt, Register, Signature, alike, name_key
from pca_tutor.homework.submissions.sources import Found, Submission
from pca_tutor.reading.answers.limits import MAX_SHEET_BYTES
from pca_tutor.reading.answers.statements import Sheet, parse_sheet
from pca_tutor.reading.text import quoted

# 7, 07, #7, No. 7, "07", 7. and the 7.0 that a spreadsheet makes of it.
_VARIANT = re.compile(r"(?i)[^\w−-]*(?:variant|number|var|no|nr|v)?[\s#№.:]*(\d{1,9})(?:\.0+)?\W*")
# Chinese or Russian read as Western European: ÕÅÈý.
_GARBLED = re.compile(r"[\x80-\xffŒ-ƒˆ˜–-›€™]{3}|\ufffd")


@frozen
class Work:
    """A submission, once it has been read."""

    submission: Submission
    sheet: Sheet | None = None
    # Why there is no sheet.
    fault: str = ""
    # What the file holds that the sheet may lack, such as pictures.
    unread: frozenset[str] = frozenset()
    # Whether it holds the question paper, whose own numbers can pass for answers.
    has_paper: bool = False

    def field(self, name: str) -> str:
        typed = self.sheet.field(name) if self.sheet else ""
        return typed if any(map(str.isalnum, typed)) else ""

    @property
    def answers(self) -> int:
        statements = self.sheet.statements if self.sheet else ()
        return sum(bool(statement.labels) and not statement.blank for statement in statements)


@frozen
class Bundle:
    """All that one person handed in, which may be nothing."""

    student: Student
    works: tuple[Work, ...] = ()
    # None if the student has none of their own, and the sheet names none that exists.
    variant: Variant | None = None
    # Set if it isn't known whose it is. `student` is then only what the file says.
    doubt: Doubt | None = None
    remarks: tuple[Remark, ...] = ()

    @property
    def sender(self) -> Student | None:
        return next(filter(None, (work.submission.sender for work in self.works)), None)

    @property
    def main(self) -> Work:
        """The file that is likeliest to be the answer sheet."""
        return max(self.works, key=lambda w: (bool(w.field("variant")), not w.has_paper, w.answers))


def read_work(found: Found) -> Work:
    submission, read = found
    try:
        transcript = read()
    except InputError as error:
        return Work(submission, fault=error.message)
    except Exception as error:  # Whatever one file holds, the rest must still be marked.
        return Work(submission, fault=f"The file could not be read ({type(error).__name__}).")
    if not transcript.text.strip():
        held = " and ".join(sorted(transcript.unread))
        fault = f"The file holds only {held}." if held else "The file is empty."
        return Work(submission, fault=fault)
    sheet = parse_sheet(transcript.text[:MAX_SHEET_BYTES])
    if sheet.cut_short or len(transcript.text) > MAX_SHEET_BYTES:
        return Work(submission, fault="The file is longer than the limit for an answer sheet.")
    if len(set(map(_variant_number, sheet.fields.get("variant", ()))) - {None}) > 1:
        fault = "The file names more than one variant. Keep one sheet in each file."
        return Work(submission, fault=fault)
    has_paper = WHERE_TO_ANSWER in " ".join(transcript.text.split())
    return Work(submission, sheet, unread=transcript.unread, has_paper=has_paper)


def bundles(works: Sequence[Work], assignment: Assignment) -> list[Bundle]:
    """The roster's students in order, then everyone else in the order of their files."""
    by_sender: dict[object, list[Work]] = defaultdict(list)
    for position, work in enumerate(works):
        by_sender[work.submission.sender or position].append(work)
    variants = {int(variant.label): variant for variant in assignment.variants}
    signed = [_as_signed(tuple(group), variants) for group in by_sender.values()]
    if not assignment.students:
        return [replace(bundle, remarks=tuple(_about_the_name(bundle))) for bundle in signed]
    return _by_roster(signed, assignment)


def _variant_number(typed: str) -> int | None:
    found = _VARIANT.fullmatch(typed[:100])
    return int(found[1]) if found else None


def _as_signed(works: tuple[Work, ...], variants: dict[int, Variant]) -> Bundle:
    """Taking the files at their word."""
    bundle = Bundle(Student(""), works)
    main, sender = bundle.main, bundle.sender or Student("")
    number = _variant_number(main.field("variant"))
    if len(variants) == 1 and not main.field("variant"):
        [number] = variants
    # Canvas's "ngada" is no way to spell a name.
    name = sender.name if " " in sender.name else main.field("name") or sender.name
    student = replace(sender, name=name, id=sender.id or main.field("id") or sender.email)
    return replace(
        bundle, student=student, variant=None if number is None else variants.get(number)
    )


def _about_the_name(bundle: Bundle) -> Iterator[Remark]:
    """With no roster to check it against."""
    typed, sender = bundle.main.field("name"), bundle.sender
    if _GARBLED.search(bundle.student.name):
        advice = f"Name the file's encoding, as in {option('encoding', 'gbk')}."
        yield Remark(f"The name looks garbled. {advice}", "garbled name")
    elif bundle.main.answers and not (bundle.student.name or bundle.student.id or sender):
        yield Remark("The sheet has no name.", "no name")
    elif sender and sender.name and _plainly_another(sender, typed):
        text = f"It came from {quoted(sender.name)}, but the sheet says {quoted(typed)}."
        yield Remark(text, "another student's sheet")


def _plainly_another(sender: Student, typed: str) -> bool:
    if not typed or _GARBLED.search(typed):
        return False
    return not (alike(sender, Student(typed)) or alike(Student(typed), sender))


def _by_roster(signed: Sequence[Bundle], assignment: Assignment) -> list[Bundle]:
    register = Register(assignment.students)
    claims: dict[Student, list[Bundle]] = defaultdict(list)
    others = []
    for bundle in signed:
        owner = register.identify(bundle.sender, _signature(bundle))
        if isinstance(owner, Student):
            claims[owner].append(bundle)
        elif bundle.variant and not owner.candidates:
            text = f"{owner.reason} It is marked as the spare variant that it names."
            others.append(replace(bundle, remarks=(Remark(text, "not on the roster"),)))
        else:
            others.append(_in_doubt(bundle, owner))
    found = []
    for variant in assignment.variants:
        if student := variant.student:
            own, disputed = _settled(claims[student], register)
            doubt = Doubt(f"Two people handed in work as {student.described}.", (student,))
            others += (_in_doubt(bundle, doubt) for bundle in disputed)
            found.append(_own_bundle(student, variant, own, register))
    return [*found, *others]


def _in_doubt(bundle: Bundle, doubt: Doubt) -> Bundle:
    """With no id, so that its row is never taken for a student's."""
    return replace(bundle, student=Student(bundle.student.name), doubt=doubt)


def _signature(bundle: Bundle) -> Signature:
    main, variant_of = bundle.main, bundle.variant.student if bundle.variant else None
    return Signature(main.field("name"), main.field("id"), variant_of, main.submission.path)


def _settled(claims: Sequence[Bundle], register: Register) -> tuple[list[Bundle], list[Bundle]]:
    """The bundles that are a student's, and those that can't be. Each student is one sender."""
    sent = [bundle for bundle in claims if bundle.sender]
    if len(sent) < 2:
        return list(claims), []
    known = [
        bundle for bundle in sent if bundle.sender and len(register.matching(bundle.sender)) == 1
    ]
    own = known if len(known) == 1 else []
    return own, [bundle for bundle in claims if bundle not in own]


def _own_bundle(
    student: Student, variant: Variant, claims: Sequence[Bundle], register: Register
) -> Bundle:
    remarks = []
    for claim in claims:
        signer, typed = register.signed(_signature(claim)), claim.main.field("variant")
        if isinstance(signer, Doubt):
            # A name that two students share points to neither.
            strangers = [s for s in signer.candidates if name_key(s.name) != name_key(student.name)]
        else:
            strangers = [signer] if signer != student else []
        if strangers and (claim.main.field("name") or claim.main.field("id")):
            text = f"The sheet is headed as that of {strangers[0].described}."
            remarks.append(Remark(text, "another student's sheet"))
        elif typed and claim.variant is not variant:
            text = f"The sheet says variant {quoted(typed, 20)}, but it is marked as their own."
            remarks.append(Remark(text, "another variant typed"))
    works = tuple(work for claim in claims for work in claim.works)
    return Bundle(student, works, variant, remarks=tuple(remarks))
