"""Every rule can be put in words for a page, a link and a data set."""

import pytest

from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.marks import V, X
from pipeline.sudoku.phrases import blanks_in
from pipeline.sudoku.rules import RULES, blanks_for
from pipeline.sudoku.sentences import Medium, rule_sentences


@pytest.mark.parametrize("medium", Medium)
@pytest.mark.parametrize("word", RULES)
def test_a_rule_has_whole_sentences_whose_blanks_can_be_filled(word, medium):
    variant = variant_named(word)
    stated = rule_sentences(variant, medium)
    assert stated
    assert set(variant.mark_kinds) <= set(stated)
    for sentence in (sentence for sentences in stated.values() for sentence in sentences):
        assert (sentence[0].isupper(), sentence[-1]) == (True, ".")
        assert blanks_in(sentence) <= blanks_for(variant.symbols).keys()


def test_a_page_leaves_out_a_mark_that_cannot_occur():
    variant = variant_named("4x4-xv")
    assert list(rule_sentences(variant, Medium.PAGE)) == [V]
    assert X in rule_sentences(variant, Medium.LINK)
