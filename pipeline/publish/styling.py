"""A file's keys as the style of its pages."""

from pipeline.config.book import BookFile
from pipeline.pages.style import Style
from pipeline.pages.type.fonts import default_typeface
from pipeline.pages.type.typefaces import typeface_named
from pipeline.pages.words import words_for


def style_of(plan: BookFile, bound: bool = False) -> Style:
    typeface = typeface_named(plan.font) if plan.font else default_typeface()
    return Style(
        typeface,
        plan.large_print,
        plan.kdp,
        plan.show_ids,
        bound,
        plan.tint,
        words_for(plan.language, plan.phrases),
    )
