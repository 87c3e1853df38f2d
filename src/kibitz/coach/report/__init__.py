"""A review as one web page that stands alone."""

from kibitz.coach.report.page import review_page

__all__ = ["review_page"]
