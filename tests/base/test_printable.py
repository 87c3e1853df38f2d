import pytest

from kibitz.base.text import printable


@pytest.mark.parametrize("emoji", ["👨\u200d👩\u200d👧", "🤦\u200d♂\ufe0f", "\U0001fae9"])
def test_an_emoji_stays_whole(emoji):
    assert printable(f"Ha {emoji}!") == f"Ha {emoji}!"


def test_what_a_terminal_obeys_or_hides_does_not():
    assert printable("\x1b[2J A\u200dnn\u202e👍\u200d") == "?[2J A?nn?👍?"
