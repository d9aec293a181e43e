"""The error that the `ttt` command shows as a message."""


class CourseError(Exception):
    """A problem that the person at the keyboard can mend. It is shown without a traceback."""
