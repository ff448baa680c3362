"""Shorthand for marking a sheet against a problem that is typed inline."""

from functools import cache

from pca_tutor.cli.problem import ProblemOptions
from pca_tutor.explain.feedback.remarks import remarks
from pca_tutor.explain.view import Style, View
from pca_tutor.reading.answers.sheet import read_sheet
from pca_tutor.tutor.marking import mark
from pca_tutor.writers.verdicts import message

EXAM = "1,2; 3,4; 5,4; 3,6"
SURD = "4,11; 8,4; 13,5; 7,14"
MARKS = "90,60,90; 90,90,30; 60,60,60; 60,60,90; 30,30,30"


@cache
def solved(data, **options):
    return ProblemOptions(data=data, **options).solve(None)


def verdicts(text, data=EXAM, **options):
    return mark(solved(data, **options), read_sheet(text)).verdicts


def outcomes(text, data=EXAM, **options):
    """Each line's cause if it has one, and otherwise its verdict."""
    return {v.step: v.mistake or v.verdict for v in verdicts(text, data, **options)}


def said(text, data=EXAM, hints_only=False, **options):
    """The feedback on the last line."""
    view = View(solved(data, **options), Style())
    return message(remarks(view, verdicts(text, data, **options)[-1], hints_only=hints_only))
