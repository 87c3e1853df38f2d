"""Reads a move that a learner has typed."""

from kibitz.core.view import View


def proper_move(view: View, typed: str) -> str:
    """The move in its own notation. Raises IllegalMove, in which the rules say why."""
    view.sample(0).play(view.seat or 0, typed)
    move = view.game.read_move(typed)
    assert move is not None
    return view.game.moves[move]
