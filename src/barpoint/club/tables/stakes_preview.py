"""What each way of ending would cost a player, shown before they commit to it."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.runtime.limits import Limits
from barpoint.club.schemas.tables import GiveUpCost, Hindrance, RatingAtStake, Stakes
from barpoint.club.tables import opponent_checks
from barpoint.rules.scoring import Kind
from barpoint.rules.seats import Seat, other
from barpoint.store import players, tables
from barpoint.table.cube import situation_at
from barpoint.table.decide import give_up_refusal
from barpoint.table.ratings import Standing, rating_changes
from barpoint.table.stakes import payout


def stakes_preview(connection: Connection, caps: Limits, table_id: str, player: int, named: Seat | None) -> Stakes:
    """Return the rating at stake, the cost of each way to give up, and what stops the player's next step.

    Someone who could still take the empty seat is told what it would mean for them.
    """
    table = tables.load(connection, table_id).state.refereed()
    seat = permissions.check_see_stakes(table, player, named)
    length, opponent = table.terms.length, table.players[other(seat)]
    rating, kinds = None, table.rules.kinds
    if table.terms.rated and opponent:
        cards = players.cards_of(connection, [player, opponent], table.terms.rules.pool)
        me, them = (Standing(cards[n].rating or 0, cards[n].experience) for n in (player, opponent))
        rating = RatingAtStake(
            win={kind: rating_changes(me, them, length, kind)[0] for kind in kinds},
            lose={kind: rating_changes(them, me, length, kind)[1] for kind in kinds},
        )

    def give_up(kind: Kind) -> GiveUpCost:
        points, refusal = situation_at(table).points_for(kind), give_up_refusal(table, seat, kind)
        ends_table = table.score[other(seat)] + points >= length
        return GiveUpCost(
            kind=kind,
            points=points,
            tokens=payout(table, points) if ends_table else 0,
            rating=rating.lose[kind] if rating and ends_table else None,
            ends_table=ends_table,
            refusal=refusal.detail if refusal else None,
        )

    refusal = opponent_checks.for_player(connection, caps, table, player)
    costs = [give_up(kind) for kind in kinds] if table.status == "playing" else []
    return Stakes(rating, costs, Hindrance(refusal.code, refusal.detail) if refusal else None)
