"""A short lesson for each house rule and each special card in force."""

from collections.abc import Iterator

from kibitz.base.text import Joined, Name, _, _c
from kibitz.core.claims import Sentence
from kibitz.core.coaching import Lesson, Step, rule_step
from kibitz.games.wizard.coach.lesson_table import Table
from kibitz.games.wizard.notation import NUMBER_CARDS, special_cards_in
from kibitz.games.wizard.words.special_cards import SPECIALS


def house_lessons(table: Table) -> Iterator[Lesson]:
    rules = table.rules
    if rules["dealer_leads"]:
        yield table.lesson(
            "dealer-leads",
            _c("lesson", "The dealer leads"),
            _("At this table the dealer leads the first trick, and not the player after them."),
            ["R13 B2  R5 Y3  R8 G4  G7"],
            options=["dealer_leads"],
            before="bid:1, bid:1, bid:1",
            steps=[
                rule_step(
                    _("You have dealt, so you lead. Play your highest card."),
                    "R13",
                    _("R13 takes the trick. In the next round, the next player deals and leads."),
                    _("R13 is higher."),
                    "R5, R8",
                )
            ],
        )
    if rules["jester_lead"] == "free":
        yield table.lesson(
            "free-jester-lead",
            _c("lesson", "After a led jester"),
            _(
                "After a led jester no colour must be followed, but the first number card still "
                "sets the trick's colour."
            ),
            ["N Y10  B9 G4  R12 B13  G7"],
            options=["jester_lead"],
            seat=2,
            before="bid:0, bid:1, bid:0, N, B9",
            steps=[
                rule_step(
                    _("A jester was led, and B9 is winning. You have bid 0: lose this trick."),
                    "R12",
                    _("You did not have to follow with B13, and B9 takes the trick."),
                    _("B13 would take the trick. After a led jester you need not follow."),
                )
            ],
        )
    if table.bars_even_bids(max(rules["rounds"])):
        yield _uneven_bids(table)
    if not table.has_open_bids:
        is_secret = rules["bidding"] == "secret"
        yield table.lesson(
            f"{rules['bidding']}-bids",
            _c("lesson", "Bidding all at once"),
            _("All bid at once, and the bids stay secret until the round is scored.")
            if is_secret
            else _("All bid at once, and the bids are shown when the last is in."),
            ["G12 R9 B4  Y13 G5 R2  Z B2 N  G7"],
            options=["bidding"],
            seat=2,
            before="bid:1, bid:1",
            steps=[
                rule_step(
                    _("The others have bid, but you cannot see what. Bid one trick for Z."),
                    "bid:1",
                    _("Their bids stay secret. Only their play can show who still wants tricks.")
                    if is_secret
                    else _("Now all bids are shown, and you can play with them in mind."),
                    _("Z should win, while B2 and N should lose."),
                )
            ],
        )
    if rules["blind_one_card"] and 1 in rules["rounds"]:
        yield table.lesson(
            "blind-round",
            _c("lesson", "The blind round"),
            _("In a round of one card you bid seeing the others' cards, but not your own."),
            ["R9  Z  G11  G7"],
            options=["blind_one_card"],
            steps=[
                rule_step(
                    _("Look at the others' cards. Is your hidden card likely to win? Bid."),
                    "bid:0",
                    _("Against Z hardly any card wins, so you need not know your own."),
                    _("{name} holds Z, and hardly any card beats that.", name=Name(1)),
                )
            ],
        )


def _uneven_bids(table: Table) -> Lesson:
    """Two play, so that the pack is large enough for any hand size."""
    size, is_canadian = (
        max(2, table.rules["even_bids_from"]),
        table.rules["even_bids"] == "canadian",
    )
    hands = [" ".join(NUMBER_CARDS[seat::2][-size:]) for seat in (0, 1)]
    deal, barred = "  ".join([*hands, "R1"]), size - size // 2
    if is_canadian:
        idea = _(
            "A last bidder who has more points than everyone else may not make the bids add up "
            "to the hand size, except by bidding 0."
        )
        task = _("You lead in points and bid last, so {barred} is barred.", barred=barred)
    else:
        idea = _("The last bidder may not make the bids add up to the hand size.")
        task = _("You bid last, so {barred} is barred.", barred=barred)
    if (smallest := table.rules["even_bids_from"]) > 1:
        idea = Joined([idea, _("That holds only from a hand size of {size} on.", size=smallest)])
    # A first round puts the learner ahead.
    first_round = "bid:2, bid:1, Z, R2, Z, R3, " if is_canadian else ""
    return table.lesson(
        f"{table.rules['even_bids']}-even-bids",
        _c("lesson", "Bids that may not add up"),
        idea,
        ["Z Z  R2 R3  G7", deal] if is_canadian else [deal],
        options=["even_bids", "even_bids_from"],
        seat=0 if is_canadian else 1,
        before=f"{first_round}bid:{size // 2}",
        steps=[
            rule_step(
                Joined([task, _("Bid one more or one less.")]),
                f"bid:{barred - 1}, bid:{barred + 1}",
                _("The bids do not add up, so not everyone can be right."),
                _("That is allowed, but further from the barred bid."),
            )
        ],
    )


def special_card_lessons(table: Table) -> Iterator[Lesson]:
    names = table.rules["special_cards"]
    anytime = _("Like a wizard, a special card may be played whatever colour was led.")
    for name, card in zip(names, special_cards_in(names), strict=True):
        deal, before, steps = _special_card_scene(card, "dragon" in names)
        special = SPECIALS[card]
        yield table.lesson(
            name,
            Sentence(special.name),
            special.rule if card in ("WE", "JU", "CL") else Joined([special.rule, anytime]),
            [deal],
            options=["special_cards"],
            seat=2,
            before=before,
            steps=steps,
        )


def _special_card_scene(card: str, has_dragon: bool) -> tuple[str, str, list[Step]]:
    """The deal, the moves before, and the steps. The learner has the last of three seats."""
    take, lose = _("Take this trick."), _("You have bid 0. Lose this trick.")
    if card == "DR" or (card == "FA" and has_dragon):
        best = "Z" if card == "DR" else "DR"
        why = _("{card} beats even {best}.", card=card, best=best)
        step = rule_step(take, card, why, _("That loses to {best}.", best=best))
        return f"R5 B3  {best} Y2  {card} R13  G7", f"bid:1, bid:1, bid:1, R5, {best}", [step]
    if card in ("FA", "BO", "SH"):
        why = {
            "FA": _("The fairy gets you out of following, and R5 takes the trick."),
            "BO": _("Nobody gets this trick. {first} had the best card, and leads.", first=Name(0)),
            "SH": _("As a jester it loses. As a wizard it would have taken the trick."),
        }[card]
        step = rule_step(
            lose, "SH:N" if card == "SH" else card, why, _("That would take the trick.")
        )
        return f"R5 B3  R3 Y2  {card} R13  G7", "bid:1, bid:0, bid:0, R5, R3", [step]
    if card == "WE":
        step = rule_step(
            _("You hold WE, and will get B13 for it. Name the colour of your best cards."),
            "trump:B",
            _("Blue is trump, and B13 has joined B12 and B10 in your hand."),
            _("With B13 you will hold three high blue cards."),
        )
        return "R5 G3 Y9  R8 Y2 G11  WE B12 B10  B13", "", [step]
    first = rule_step(
        _("R13 is winning, and green is trump. Take the trick with {card}.", card=card),
        f"{card}:G",
        _("Named green, it is a trump, and beats R13."),
        _("Only a trump beats R13 here, so play {card} as green.", card=card),
    )
    if card == "JU":
        second = rule_step(
            _("Now all pass a card. You have your trick, so pass the one that may win another."),
            "give:G13",
            _("G13 goes to the next player, and you get a card from the one before you."),
            _("B2 will hardly win. G13 is the highest trump."),
            "give:B3, give:Y2",
        )
    else:
        second = rule_step(
            _("You got the cloud's trick, so your bid of 1 must change. You still hold G13."),
            "bid:2",
            _("You have one trick, and G13 should bring the second."),
            _("You have a trick already, so a bid of 0 cannot be made."),
        )
    deal = f"R13 B3 Y8  R3 Y2 B6  {card} G13 B2  G7"
    return deal, "bid:1, bid:0, bid:1, R13, R3", [first, second]
