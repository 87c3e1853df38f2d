"""What `kibitz.hint` and `kibitz.review` do."""

from kibitz.base.errors import KibitzError
from kibitz.base.language import read_language
from kibitz.base.text import Joined, Voice, _, quoted
from kibitz.bots.analysis import seat_to_move
from kibitz.coach.hint import hint
from kibitz.coach.judge import assess
from kibitz.coach.review import Graded, Review, choices_in
from kibitz.coach.trials import loss_unit
from kibitz.core.match import Match, rewound, rounds_finished
from kibitz.core.view import View
from kibitz.matches.names import names_in
from kibitz.views import HintData, ReviewData


def hint_data(view: View, language: str) -> HintData:
    seat_to_move(view)
    voice, advice = Voice(read_language(str(language))), hint(view)
    return {
        "game": view.game.name,
        "loss_unit": loss_unit(view.game),
        "best": advice.ranking[0].move,
        "moves": [
            {
                "move": one.move,
                "grade": one.grade,
                "loss": round(one.loss, 4),
                "note": voice(one.note or ""),
            }
            for one in advice.ranking
        ],
        "against": advice.against,
        "theme": advice.theme,
        "reason": voice(Joined(advice.reasons)),
    }


def review_data(match: Match, seat: int | None, language: str) -> ReviewData:
    if not isinstance(match, Match):
        reason = _(
            "A review needs a match, such as kibitz.load(path) gives, not {value}.",
            value=quoted(match),
        )
        raise KibitzError(reason)
    voice, asked = Voice(read_language(str(language))), match.view(seat).seat
    seats = range(match.game.players) if asked is None else [asked]
    first_round = rounds_finished(rewound(match, 0))  # A sample can begin in any round.
    moves = [Graded(one, assess(one.view, one.move)) for one in choices_in(match, seats)]
    review = Review(match, seats, moves, first_round)
    return review.as_data(voice.with_names(names_in(match, voice)))
