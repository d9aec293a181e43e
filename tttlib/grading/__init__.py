"""From a download to marks, grade sheets, reports and tournaments. See docs/grading.md."""

__all__: list[str] = []
