"""What to tell a student about a marked sheet."""

from pca_tutor.explain.feedback.causes import mistake_name
from pca_tutor.explain.feedback.report import feedback
from pca_tutor.explain.feedback.template import model_answers, template

__all__ = ["feedback", "mistake_name", "model_answers", "template"]
