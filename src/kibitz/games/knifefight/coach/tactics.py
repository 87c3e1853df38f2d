"""The lessons of tactics, one for each theme. They are played on short decks, where a choice
counts for most.
"""

from kibitz.base.text import Text, _
from kibitz.core.coaching import Lesson, Step
from kibitz.core.state import Rules
from kibitz.games.knifefight.coach import themes
from kibitz.games.knifefight.coach.lessons import RIVAL, after_ties, bleeding

HIGHEST_DIVISOR = {themes.LOW: 6, themes.HEAL: 6, themes.FEINT_FIRST: 10, themes.KEEP: 15}
"""The engine confirms these lessons up to this `bleed_divisor`, and the others for any."""


def tactics(rules: Rules) -> list[Lesson]:
    makers = (_low, _guard, _feint_first, _deep, _keep, _heal, _attack, _feint_cost, _last_round)
    divisor = rules["bleed_divisor"]
    lessons = [make(rules) for make in makers]
    return [one for one in lessons if divisor <= HIGHEST_DIVISOR.get(one.key, divisor)]


def _short(rules: Rules, suits: int) -> Rules:
    return {**rules, "suits": suits}


def _lesson(
    key: str, idea: Text, rules: Rules, decks: list[str], before: str, *steps: Step
) -> Lesson:
    return Lesson(key, themes.THEMES[key], idea, rules, decks, steps, before=before)


def _low(rules: Rules) -> Lesson:
    idea = _(
        "When you play blind, a low card often hits and is seldom hit: few cards get under it, "
        "and even a scratch bleeds in every later round. A high card cuts deep, but seldom hits."
    )
    step = Step(
        _("The decks are short in this fight. Which card do you play?"),
        "2C",
        _("2C gets under 4C. With either of your other cards, you would have taken the wound."),
        {"*": _("It would cut deeper, but far more cards get under it than under 2C.")},
        then="4C",
    )
    return _lesson(themes.LOW, idea, _short(rules, 1), ["2C 7C 8C", "4C 9C 10C"], "", step)


def _guard(rules: Rules) -> Lesson:
    idea = _(
        "Your lowest card is not always low enough. A jack risks nothing and brings you a new "
        "card, while your rival may waste a good one. If only your rival is bleeding, time is on "
        "your side."
    )
    step = Step(
        _("{second} is bleeding, and you are not. Which card do you play?", second=RIVAL),
        "JC",
        _("JC stops 3C. {second} has wasted a low card, and bleeds on.", second=RIVAL),
        {"*": _("That is a gamble: many cards get under it, and you have no need to take it.")},
        then="3C",
    )
    return _lesson(
        themes.GUARD, idea, _short(rules, 1), ["AC 8C JC  9C", "10C 3C 7C"], "AC, 10C", step
    )


def _feint_first(rules: Rules) -> Lesson:
    idea = _(
        "With a king, a low card and a high one, feint. You can still play the low card once you "
        "have looked, and often the high one cuts deeper, or can go in a round that is lost anyway."
    )
    steps = (
        Step(
            _("The fight begins. Which card do you play?"),
            "KC",
            _("The king is discarded, and {second} shows {card}.", second=RIVAL, card="9C"),
            {"*": _("That would be played blind. KC lets you look first.")},
            then="9C",
        ),
        Step(
            _("Now your high card is safe. Play it."),
            "8C",
            _("A wound of 8, and you still hold 3C. Blind, 8C would have been a gamble."),
            {"*": _("3C hits too, but 8C cuts deeper.")},
            by_rule=True,
        ),
    )
    return _lesson(
        themes.FEINT_FIRST, idea, _short(rules, 2), ["3C 8C KC", "9C 10C 7C"], "", *steps
    )


def _deep(rules: Rules) -> Lesson:
    idea = _(
        "Low is only best while you play blind. When you see the card, play just under it: the "
        "wound is as deep as your card is high, and your low card stays for a blind round."
    )
    step = Step(
        _("You have feinted, and {second} shows {card}. Answer it.", second=RIVAL, card="9C"),
        "8C",
        _("A wound of 8 bleeds {cards} a round, and you keep 2C.", cards=bleeding(rules, 8)),
        {"*": _("2C hits, but 8C is just as sure to hit, and cuts four times as deep.")},
    )
    return _lesson(themes.DEEP, idea, _short(rules, 1), ["KC 2C 8C", "9C 10C 7C"], "KC, 9C", step)


def _keep(rules: Rules) -> Lesson:
    idea = _(
        "Some rounds are lost whatever you play. A lower number wounds any of yours alike, so "
        "that is the moment to be rid of your worst card."
    )
    step = Step(
        _("You have feinted, and {second} shows {card}. Answer it.", second=RIVAL, card="AC"),
        "10C",
        _("You take a wound of 1 either way. Now 10C is gone, and 2C is left to strike back."),
        {"*": _("AC gets under 2C too. You would take the same wound, and be left with 10C.")},
    )
    return _lesson(themes.KEEP, idea, _short(rules, 2), ["KC 2C 10C", "AC 10C 7C"], "KC, AC", step)


def _heal(rules: Rules) -> Lesson:
    idea = _(
        "A queen is a bad card while you are unhurt, and a strong one once you have a deep "
        "wound: most number cards then make it smaller. Do not wait long, as the wound bleeds "
        "in every round."
    )
    steps = (
        Step(
            _("You both have a deep wound. Which card do you play?"),
            "QC",
            _("{second} shows 2C, which will replace one of your wounds.", second=RIVAL),
            {"*": _("That may add a second wound, while your wound of 8 bleeds on.")},
            then="2C",
        ),
        Step(
            _("Swap your deepest wound for 2C."),
            "swap:8C",
            _(
                "Your damage falls from 8 to 2, and you bleed {cards} a round.",
                cards=bleeding(rules, 2),
            ),
            by_rule=True,
        ),
    )
    shaped, decks = _short(rules, 2), ["7C 9C QC  9S 10C", "9C 8C 2C"]
    return _lesson(themes.HEAL, idea, shaped, decks, "7C, 9C, 9C, 8C", *steps)


def _attack(rules: Rules) -> Lesson:
    idea = _(
        "A parry only lets time pass. Work out whose deck runs out first if nothing changes. "
        "If it is yours, you must strike, even at a risk."
    )
    # Its wound bleeds one card, so that a later hit would come too late.
    low = {1: "AC", 2: "2C"}.get(rules["bleed_divisor"], "3C")
    step = Step(
        _("You bleed, and your deck lasts two rounds. {second} can last four.", second=RIVAL),
        low,
        _("A hit: now {second} bleeds too, and you are no longer behind.", second=RIVAL),
        {
            "JC": _("Nobody is hurt, and you are one round nearer to bleeding out."),
            "10C": _("No number card is higher than 10C, so it would hardly ever hit."),
        },
        then="7C",
    )
    decks = [f"9C {low} 10C  JC KC", "AC 7C 9C"]
    lesson = _lesson(themes.ATTACK, idea, _short(rules, 1), decks, "9C, AC", step)
    return after_ties(["JK", "4C", "5C", "6C", "QC", "8C"], lesson)


def _feint_cost(rules: Rules) -> Lesson:
    idea = _(
        "A feint uses two cards, so you draw two. When the decks "
        "are nearly empty, that extra card can cost the fight."
    )
    step = Step(
        _("Each deck has two cards left, and nobody bleeds. Which card do you play?"),
        "3C",
        _(
            "A hit: {second} draws one card and bleeds the other. You have one left, and win.",
            second=RIVAL,
        ),
        {
            "KC": _("After the feint you would draw your last two cards, and could not win."),
            "10C": _("No number card is higher than 10C, so it would hardly ever hit."),
        },
        then="7C",
    )
    decks = ["3C 10C KC", "7C 9C 10C"]
    lesson = _lesson(themes.FEINT_COST, idea, _short(rules, 1), decks, "", step)
    return after_ties(["JK", "AC", "2C", "4C", "5C", "6C", "8C", "JC", "QC"], lesson)


def _last_round(rules: Rules) -> Lesson:
    idea = _(
        "Near the end, count the round through: first the draw, then the bleeding. If your "
        "rival's deck runs out anyway, another hit gains nothing. Just keep a card in yours."
    )
    step = Step(
        _(
            "Your deck has two cards left, and {second} has one. Make sure of the win.",
            second=RIVAL,
        ),
        "JC",
        _("JC stops AC. {second} draws the last card, and you still have one.", second=RIVAL),
        {
            "2C": _("AC or JK would wound you. Then you bleed your last card, and it is a draw."),
            "KC": _("After the feint you would draw your last two cards, and could not win."),
        },
        then="AC",
    )
    decks = ["3C 2C JC  KC", "KC 3C AC"]
    lesson = _lesson(themes.LAST_ROUND, idea, _short(rules, 1), decks, "3C, KC, 3C", step)
    return after_ties(["4C", "5C", "6C", "7C", "8C", "9C", "10C", "QC"], lesson)
