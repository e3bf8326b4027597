from functools import cache

import pytest

import pipeline


@pytest.fixture(scope="session")
def bank_with(tmp_path_factory):
    """The folder of a small bank, which tests share and must leave as it is."""

    @cache
    def bank_with(variant, count=4, difficulty="easy", seed=5):
        out = tmp_path_factory.mktemp("bank")
        pipeline.generate(variant, count, difficulty=difficulty, seed=seed, out=out, workers=1)
        return out

    return bank_with
