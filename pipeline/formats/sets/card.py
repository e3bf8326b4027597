"""What tells a data set's card from a user's own README.md, and what it says of empty sets."""

from pathlib import Path

CARD = "README.md"
SIGNATURE = "<!-- `pipeline export` replaces this file. To keep your edits, delete this line. -->"
EMPTY = "`{}` has no puzzles."


def is_a_card(path: Path) -> bool:
    return path.is_file() and SIGNATURE.encode() in path.read_bytes()


def is_said_to_be_empty(file: Path) -> bool:
    """Whether the card beside a set's file says that the set has no puzzles."""
    card = file.with_name(CARD)
    return is_a_card(card) and EMPTY.format(file.name).encode(errors="replace") in card.read_bytes()
