"""Every variant that a table can play."""

from barpoint.rules.games.backgammon import NACKGAMMON, STANDARD
from barpoint.rules.games.fevga import FEVGA
from barpoint.rules.games.hypergammon import HYPERGAMMON
from barpoint.rules.games.long_nardy import LONG_NARDY
from barpoint.rules.games.plakoto import PLAKOTO
from barpoint.rules.games.tavla import TAVLA
from barpoint.rules.games.tavli import TAVLI
from barpoint.rules.position import Board
from barpoint.rules.variant import GameName, Variant, VariantName

__all__ = ["NACKGAMMON", "STANDARD", "VARIANTS", "GameName", "Variant", "VariantName", "variant_starting"]

VARIANTS: dict[VariantName, Variant] = {
    variant.name: variant for variant in (STANDARD, NACKGAMMON, HYPERGAMMON, TAVLA, PLAKOTO, FEVGA, TAVLI, LONG_NARDY)
}


def variant_starting(board: Board, game: GameName = "standard") -> Variant | None:
    """Return the variant of `game` whose starting position this is, if any."""
    return next((variant for variant in VARIANTS.values() if variant.game == game and variant.start == board), None)
