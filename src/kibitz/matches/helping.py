"""What every screen says of the coach's help at a table."""

from kibitz.base.text import _

NOT_COACHED = _("Hints and the tutor are off for your seat at this table.")
NOT_YET = _("A review opens when the match is over.")
ONLY_ON_TURN = _("A hint comes when it is your turn.")
KNOWN = _("What you could know")
NOTHING_KNOWN = _("There is nothing to remember yet.")
TUTOR_WATCHES = _("Tutor: on (match not rated)")
TUTOR_IS = {True: _("Tutor: on"), False: _("Tutor: off")}
