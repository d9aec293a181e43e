"""The feedback pages in one zip, named so that Canvas or Moodle gives each to its student."""

import io
import re
import zipfile
from collections.abc import Sequence

from tttlib.grading.grades import Grade
from tttlib.grading.results_folder import ResultsFolder
from tttlib.grading.uploads import CANVAS, MOODLE, Student
from tttlib.words import listing

NAME = "feedback.zip"
LIKE_A_GROUP = re.compile(r"\b(group|team|gruppe|groupe|grupo|gruppo|groep|[ée]quip[eo])|\d", re.I)


def feedback_zip(
    grades: Sequence[Grade], folder: ResultsFolder, has_sheet: bool
) -> tuple[bytes, list[str]]:
    """The zip of the pages in `folder`, or b"" if it would be empty, and remarks on it."""
    grades = [grade for grade in grades if grade.student.system in (CANVAS, MOODLE)]
    remarks = []
    if not has_sheet and (names := [g.student.name for g in grades if g.student.system == MOODLE]):
        risk = "Moodle would give a group's feedback to whichever student has the group's number."
        if any(map(LIKE_A_GROUP.search, names)):
            return b"", [f"This may be group work, so {NAME} needs the worksheet: --sheet. {risk}"]
        remarks.append(f"If this is group work, give --sheet before you upload {NAME}. {risk}")
    pages = {grade.key: _names(grade, has_sheet) for grade in grades}
    if left_out := [grade.student for grade in grades if not pages[grade.key]]:
        remarks.append(f"{NAME} cannot reach {listing(left_out)}. Send their pages yourself.")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for grade in grades:
            for name in pages[grade.key]:
                member = zipfile.ZipInfo(name)  # with no date, the same pages are the same bytes
                member.external_attr = 0o644 << 16
                archive.writestr(member, folder.file(grade.page).read_bytes(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue() if any(pages.values()) else b"", remarks


def _names(grade: Grade, has_sheet: bool) -> list[str]:
    """Canvas reads the first two numbers between underscores, and Moodle the second part."""
    student = grade.student
    if student.system == CANVAS:
        name = re.sub(r"[\W_]", "", student.name)[:80]
        start = f"{name if name.strip('0123456789') else 'student'}_{student.id}"
        return [f"{start}_{grade.work.number}_feedback.html"] if grade.work.number else []
    members = [person.student for person in grade.people] if grade.is_group else [student]
    is_placed = bool(grade.people or (student.id and not has_sheet))
    return [_in_moodle(each) for each in members if is_placed]


def _in_moodle(student: Student) -> str:
    name = " ".join(re.findall(r"[^\W_](?:[^\W_]|['-])*", student.name))[:80] or "Participant"
    return f"{name}_{student.id}_assignsubmission_file/feedback.html"
