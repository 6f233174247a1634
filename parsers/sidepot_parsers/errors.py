"""The two ways in which Sidepot says no."""


class SidepotError(Exception):
    """Something that the user can put right. The message says what, without a traceback."""


class Unreadable(SidepotError):
    """Text that cannot be transcribed. `line` is its line in the file, where that is known."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
