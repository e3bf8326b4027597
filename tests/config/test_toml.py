"""What every TOML file of settings has in common."""

import pytest
from pydantic import StrictFloat, StrictInt

import pipeline
from pipeline.config.toml import Config, load_config
from pipeline.errors import RequestError


class Settings(Config):
    count: StrictInt = 0
    share: StrictFloat = 0.0
    title: str = ""


def test_a_number_may_stand_in_quotes(saved):
    settings = load_config(saved('count = "12"\nshare = "0.5"\ntitle = "2026"'), Settings)
    assert (settings.count, settings.share, settings.title) == (12, 0.5, "2026")


@pytest.mark.parametrize("value", ['"2.5"', '"many"', "true"])
def test_nothing_else_passes_for_a_whole_number(value, saved):
    with pytest.raises(RequestError, match="`count`"):
        load_config(saved(f"count = {value}"), Settings)


def test_a_variant_file_may_quote_its_numbers_and_capitalise_a_type(saved):
    text = 'size = {0}4{0}\n[[marks]]\ntype = "{1}"\ncells = [{0}0{0}, "R1C2"]\nvalue = {0}3{0}'
    clean = pipeline.load_variant(saved(text.format("", "cage"), "mine.toml"))
    assert pipeline.load_variant(saved(text.format('"', " CAGE "), "mine.toml")) == clean


def test_a_no_break_space_is_kept_in_a_text_and_named_outside_one(saved):
    assert load_config(saved('title = "a\xa0b"'), Settings).title == "a\xa0b"
    with pytest.raises(RequestError, match=r"line 2.*no-break space \(U\+00A0\)"):
        load_config(saved('title = "a"\ncount =\xa03'), Settings)


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "[[{}]]", "x = {{ y = 1, {} = 1 }}"])
@pytest.mark.parametrize("part", ["a.", '"a" . ', "'.'."])
def test_a_key_of_endless_parts_is_refused_by_its_limit(form, part, saved):
    with pytest.raises(RequestError, match="limit of 16"):
        load_config(saved(form.format(part * 60_000 + "a")), Settings)
