"""What a command says of a request that it refuses before any job is sent."""

from support import pipeline


def test_a_refusal_does_not_offer_the_same_command_again():
    said = pipeline("generate", "--count", 1, "--workers", 0, expect=2).stderr
    assert "Give a number from 1" in said
    assert "To resume" not in said
