"""The weights by which Wizard's `smart` rates cards and bids."""

from typing import Final, final


@final
class Prospect:
    """Weights for a number card's chance of a later trick. `Smart.rate_cards` has their terms."""

    def __init__(
        self,
        *,
        higher: float = 0.0,
        dense_higher: float = 0.0,
        lower: float = 0.0,
        trumps: float = 0.0,
        wizards: float = 0.0,
        own_higher: float = 0.0,
        own_lower: float = 0.0,
        base: float = 0.0,
        short_hand: float = 0.0,
        hunger: float = 0.0,
    ) -> None:
        self.higher = higher
        self.dense_higher = dense_higher
        self.lower = lower
        self.trumps = trumps
        self.wizards = wizards
        self.own_higher = own_higher
        self.own_lower = own_lower
        self.base = base
        self.short_hand = short_hand
        self.hunger = hunger


@final
class Style:
    """What each trait of a play costs, in hundredths. `Smart.style_cost` has their terms."""

    def __init__(
        self,
        *,
        jester: float = 0.0,
        wizard: float = 0.0,
        height: float = 0.0,
        last_of_colour: float = 0.0,
        trump_led: float = 0.0,
        taking: float = 0.0,
        taking_from_needy: float = 0.0,
        jester_led: float = 0.0,
        long_colour_led: float = 0.0,
        strength: float = 0.0,
        height_led: float = 0.0,
    ) -> None:
        self.jester = jester
        self.wizard = wizard
        self.height = height
        self.last_of_colour = last_of_colour
        self.trump_led = trump_led
        self.taking = taking
        self.taking_from_needy = taking_from_needy
        self.jester_led = jester_led
        self.long_colour_led = long_colour_led
        self.strength = strength
        self.height_led = height_led


# Smart's weights were fitted together to the shipped network's choices, at all table sizes.
# A card's chance is rated twice: if its holder plays for it, and in ordinary play.
PLAIN_AT_BEST: Final = Prospect(
    higher=-0.4,
    dense_higher=-0.99,
    lower=0.13,
    trumps=-0.64,
    wizards=-0.93,
    own_higher=-0.19,
    own_lower=0.03,
    base=0.15,
    short_hand=-2.05,
    hunger=-2.16,
)
TRUMP_AT_BEST: Final = Prospect(
    higher=0.01,
    dense_higher=-2.21,
    lower=-0.08,
    trumps=0.09,
    wizards=-0.81,
    own_higher=-0.1,
    own_lower=0.15,
    base=0.85,
    short_hand=2.23,
    hunger=-1.41,
)
PLAIN_AS_A_RULE: Final = Prospect(
    higher=-0.48,
    dense_higher=-0.75,
    lower=0.24,
    trumps=-0.57,
    wizards=-1.83,
    own_higher=-0.05,
    own_lower=-0.08,
    base=0.69,
    short_hand=-1.17,
    hunger=-1.66,
)
TRUMP_AS_A_RULE: Final = Prospect(
    higher=-0.72,
    dense_higher=-1.26,
    lower=-0.03,
    trumps=-0.73,
    wizards=-0.72,
    own_higher=-0.24,
    own_lower=0.31,
    base=2.9,
    short_hand=-0.83,
    hunger=-2.21,
)
NEEDING_TRICKS: Final = Style(
    jester=12,
    wizard=10,
    height=-8,
    last_of_colour=-4,
    taking=15,
    taking_from_needy=-7,
    jester_led=3,
    long_colour_led=10,
    height_led=-33,
)
NEEDING_NONE: Final = Style(
    jester=2,
    wizard=18,
    height=-28,
    last_of_colour=-7,
    trump_led=-4,
    taking=99,
    taking_from_needy=-22,
    jester_led=8,
    long_colour_led=6,
    strength=-19,
)
# How often a rival who has the choice takes a trick, by whether it needs any.
EAGER_TAKING: Final = 0.58
IDLE_TAKING: Final = 0.08
WIZARD_USE: Final = 0.73
# What a hand costs that promises too few or too many tricks.
DOUBT: Final = 1.24
TRICK_SHORT: Final = 0.15
TRICK_OVER: Final = 0.28
# Tricks to add for a last card, by whether it will be led. A longer hand gets a share of them.
LEADING_AT_BEST: Final = 0.51
FOLLOWING_AT_BEST: Final = 0.41
LEADING_AS_A_RULE: Final = -0.06
FOLLOWING_AS_A_RULE: Final = 0.41
# Tricks to add to a bid.
BID_BASE: Final = -0.58
BID_HUNGER: Final = 0.14
BID_SHORT_HAND: Final = 0.64
