"""The limits that keep a small file from taking endless time or memory."""

from pipeline.errors import RequestError

MAX_NESTING = 32
MAX_LINES_WITHOUT_A_PUZZLE = 100_000


class LimitError(RequestError):
    """A file has passed a limit. The message follows the file's name, which `accounting` adds."""


def too_deep(line: int) -> LimitError:
    return LimitError(
        f"has values nested more than {MAX_NESTING} deep at line {line}, which is past the limit. "
        "Look for a bracket or a tag that is never closed."
    )


def no_puzzle_for_long(line: int) -> LimitError:
    return LimitError(
        f"has no puzzle in the {MAX_LINES_WITHOUT_A_PUZZLE:,} lines up to line {line:,}, which is "
        "the limit. Check that it is the right file, or remove those lines."
    )
