"""The games. Each is one folder, imported only when it is played."""

from kibitz.core.registry import register

register("mau-mau", "kibitz.games.maumau.game:MauMau")
register("wizard", "kibitz.games.wizard.game:Wizard")
register("janosch", "kibitz.games.janosch.game:Janosch")
register("knife-fight", "kibitz.games.knifefight.game:KnifeFight")
