"""Brings the catalogues of pipeline/pages/words/ up to date with the phrases in the source.

Run `python scripts/phrases.py`, then translate what it lists. Translations are kept.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

import pipeline
from pipeline.pages.words.catalogue import path_of, read_catalogue
from pipeline.pages.words.languages import LANGUAGES
from pipeline.pages.words.phrases import NOUNS, with_noun

Id = str | tuple[str, str]
"""A phrase, or a singular and its plural."""

PACKAGE = Path(pipeline.__file__).parent


def phrases_in_source() -> dict[Id, str]:
    """Each with the first file that has it."""
    found: dict[Id, str] = {}
    for path in sorted(PACKAGE.rglob("*.py")):
        name = path.relative_to(PACKAGE).as_posix()
        if name.startswith(("pages/", "publish/")):
            for phrase in phrases_in(path.read_text("utf-8"), name):
                found.setdefault(phrase, name)
    return found


def phrases_in(source: str, name: str) -> Iterator[Id]:
    calls = [node for node in ast.walk(ast.parse(source, name)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match getattr(call.func, "attr", None) or getattr(call.func, "id", None), call.args:
            case "count", [ast.Constant(str(one)), ast.Constant(str(many)), _]:
                yield one, many
            case "say" | "phrase", [argument]:
                for text in _texts(argument, name):
                    yield from dict.fromkeys(with_noun(text, noun) for noun in NOUNS)


def _texts(node: ast.expr, name: str) -> list[str]:
    """None for a variable, whose phrases are marked where they are written."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp(_, one, other):
            return _texts(one, name) + _texts(other, name)
        case ast.JoinedStr() | ast.BinOp():
            raise ValueError(f"{name}:{node.lineno}: a phrase must be whole, with {{blanks}}.")
    return []


def updated(old: Catalog, phrases: dict[Id, str]) -> Catalog:
    """With these phrases and no others, in their order."""
    kept = {message.id: message.string for message in old}
    for message in list(old)[1:]:
        old.delete(message.id)
    for phrase, file in phrases.items():
        nothing = "" if isinstance(phrase, str) else ("", "")
        old.add(phrase, kept.get(phrase, nothing), locations=[(file, 0)]).flags.clear()
    return old


def main() -> None:
    phrases = phrases_in_source()
    for language in LANGUAGES:
        catalogue = updated(read_catalogue(language), phrases)
        with path_of(language).open("wb") as file:
            write_po(file, catalogue, width=100, include_lineno=False)
        for message in catalogue if catalogue.locale else ():
            if not all(message.string if message.pluralizable else [message.string]):
                print(f"{language} lacks {message.id!r}")


if __name__ == "__main__":
    main()
