"""May this caller do this? A `check_` function refuses if not; a `may_` function only answers.

What a seat may do in play is a rule of the game, and stays in `table` and `freeboard`.
"""

import math
from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection

from barpoint.club.names import shown_name
from barpoint.errors import Forbidden, NotNow, Unauthenticated
from barpoint.formats.record import MatchRecord, Turn, walk
from barpoint.messages import tr, trn
from barpoint.rules.position import Board
from barpoint.rules.seats import SEATS, Seat
from barpoint.store import chat, lobby, players, visits
from barpoint.store.entrants import Roster
from barpoint.store.library import entries
from barpoint.store.players import Player
from barpoint.table.decide import no_seat
from barpoint.table.in_play import is_in_play, present_boards
from barpoint.table.state import State, Table, Terms, acting_seat, seat_of
from barpoint.tournament.state import Tournament

_COMMON_PLAYS = 4


def check_not_banned(player: Player) -> None:
    if player.banned:
        raise Forbidden("banned", tr("The host has banned this player."))


def check_has_account(player: Player | None) -> None:
    """Refuse a stranger to a members-only club. A guest is one, and gets the same answer."""
    if player is None or player.guest:
        raise Unauthenticated("unknown_caller", tr("This club is for members only. Log in."))


def check_new_guest(*, members_only: bool) -> None:
    if members_only:
        raise Forbidden("account_needed", tr("This club is for members only, and has no guests."))


def check_register(*, registration_open: bool) -> None:
    if not registration_open:
        raise Forbidden("registration_closed", tr("This club has closed registration. Ask its host for an account."))


def check_passwords(*, passwords_on: bool) -> None:
    if not passwords_on:
        raise Forbidden("passwords_off", tr("This club does not use passwords."))


def check_change_password(player: Player) -> None:
    if player.guest:
        raise Forbidden("account_needed", tr("A guest has no password. Register first."))


def check_manage_account(*, by_key: bool) -> None:
    """Refuse to let an API key manage its account.

    Whoever has a key must not be able to lock its owner out, or to stay once it is revoked.
    """
    if by_key:
        raise Forbidden("login_needed", tr("A key cannot manage its account. Log in to do that."))


def may_moderate(player: Player, *, by_key: bool) -> bool:
    """Whether the player may moderate. Never with an API key, since that is left with a program."""
    return player.moderator and not player.banned and not by_key


def check_moderate(player: Player, *, by_key: bool) -> None:
    if not may_moderate(player, by_key=False):
        raise Forbidden("not_moderator", tr("Only a moderator can do that."))
    if by_key:
        raise Forbidden("login_needed", tr("A key cannot moderate. Log in to do that."))


def check_act_on(moderator: int, member: Player) -> None:
    """Refuse to let a moderator act on themselves or on another moderator.

    Otherwise one moderator could pay themselves, or take over or shut out all the others.
    """
    if member.id == moderator:
        raise Forbidden("host_needed", tr("You cannot moderate yourself. Only the host can do that."))
    if member.moderator:
        raise Forbidden("host_needed", tr("{name} is a moderator. Only the host can do that.", name=member.name))


def check_speak(player: Player, now: int) -> None:
    """Refuse a silenced player. Call it for anything that shows their own words to others, their name included."""
    if (minutes := math.ceil((player.silenced_until - now) / 60_000)) <= 0:
        return
    if minutes <= 90:
        detail = trn("You are silenced for {count} more minute.", "You are silenced for {count} more minutes.", minutes)
    elif (hours := math.ceil(minutes / 60)) <= 48:
        detail = trn("You are silenced for {count} more hour.", "You are silenced for {count} more hours.", hours)
    else:
        days = math.ceil(hours / 24)
        detail = trn("You are silenced for {count} more day.", "You are silenced for {count} more days.", days)
    raise Forbidden("silenced", detail)


def check_has_login(player: Player, field: str | None = None) -> None:
    if player.unclaimed:
        raise NotNow("no_login", tr("{name} has no login yet.", name=player.name), field=field)


def check_promote(player: Player) -> None:
    check_has_login(player)
    if player.guest:
        raise NotNow(
            "account_needed",
            tr("{name} is a guest, and a moderator needs an account.", name=shown_name(player.name, bot=False)),
        )


def check_create_tournament(player: Player) -> None:
    if player.guest:
        raise Forbidden("account_needed", tr("A director needs an account, and you are a guest."))


def may_enter(tournament: Tournament, player: Player | None) -> bool:
    """Whether the player may enter by themselves. Someone who is not logged in becomes a guest by entering."""
    if player is None:
        return not (tournament.terms.rated or tournament.terms.invited_only)
    invited = player.id in (tournament.director, *tournament.invited) or not tournament.terms.invited_only
    return invited and not (player.bot or (player.guest and tournament.terms.rated))


def check_enter(tournament: Tournament, player: Player) -> None:
    check_play_in_tournaments(player)
    if player.guest and tournament.terms.rated:
        raise Forbidden("account_needed", tr("A rated tournament needs an account, and you are a guest."))
    if not may_enter(tournament, player):
        raise Forbidden("invited_only", tr("Only the director can enter players in this tournament."))


def check_play_in_tournaments(player: Player) -> None:
    if player.bot:
        raise Forbidden("no_bots", tr("Bots cannot play in tournaments."))


def check_be_entered(connection: Connection, tournament: Tournament, player: Player, by: int) -> None:
    """Refuse to let someone who directs enter a player who cannot play, or where either has blocked the other."""
    check_play_in_tournaments(player)
    check_not_banned(player)
    if player.guest and tournament.terms.rated:
        raise guest_in_rated(player.name)
    if player.unclaimed and not tournament.official:
        detail = tr("{name} has no login, and can only be entered in a moderator's tournament.", name=player.name)
        raise Forbidden("account_needed", detail, field="players")
    if by in players.kept_apart_from(connection, player.id):
        raise blocked("players")


def guest_in_rated(name: str) -> Forbidden:
    detail = tr("{name} is a guest, and a rated tournament needs an account.", name=shown_name(name, bot=False))
    return Forbidden("account_needed", detail)


class Role(NamedTuple):
    """What a caller is to a tournament."""

    entrant: int | None = None
    """Their own entry, or the name that they hold."""
    directs: bool = False
    as_moderator: bool = False
    """Whether they direct by a moderator's powers, and so are logged."""
    stand_ins: tuple[int | None, ...] = ()
    """Those who must act for them where their own match is concerned: each as an entrant's id, or None if not one."""

    def may_direct(self, concerned: Collection[int] = ()) -> bool:
        """Whether they may do something that concerns these entrants."""
        barred = self.entrant in concerned and any(each not in concerned for each in self.stand_ins)
        return self.directs and not barred


def role_in(
    tournament: Tournament, roster: Roster, moderators: Collection[int], player: Player | None, *, by_key: bool
) -> Role:
    """Return the player's role. `moderators` are the club's, which matter only if the player is one and is entered.

    A director who plays online leaves their own matches to a moderator. A moderator leaves theirs to another who is
    not concerned, if there is one, and at the board to the director.
    """
    if player is None:
        return Role()
    entrants = {listed.reached_at: id_ for id_, listed in roster.items()}
    own, is_director = entrants.get(player.id), player.id == tournament.director
    moderates = may_moderate(player, by_key=by_key)
    if not (is_director or moderates):
        return Role(own)
    if own is None or tournament.status == "open" or (is_director and not tournament.terms.online):
        return Role(own, directs=True, as_moderator=not is_director)
    others = tuple(entrants.get(each) for each in moderators if each != player.id)
    stand_ins = others if moderates and tournament.terms.online else (None,)
    return Role(own, directs=True, as_moderator=player.moderator, stand_ins=stand_ins)


def check_direct(role: Role, concerned: Collection[int] = ()) -> None:
    """Refuse anyone but the tournament's director or a moderator, and those too if they must leave it to another."""
    if not role.directs:
        raise Forbidden("not_director", tr("Only the tournament's director or a moderator can do that."))
    if role.may_direct(concerned):
        return
    if role.as_moderator:
        raise Forbidden("conflict_of_interest", tr("You are playing in this tournament, so someone else must do that."))
    raise Forbidden("conflict_of_interest", tr("You are playing in this tournament, so only a moderator can do that."))


def check_sit(player: Player, terms: Terms) -> None:
    if terms.one_device:
        return  # a table on one device is never rated, so it needs no account
    if terms.rated and player.guest:
        raise Forbidden("account_needed", tr("Rated tables need an account, and you are a guest."), field="rated")
    if terms.rated and player.bot:
        raise Forbidden("no_bots", tr("Bots cannot play at rated tables."), field="rated")
    if terms.seeking and player.bot:
        raise Forbidden("no_bots", tr("Play now never seats a bot. Open a table, and let people choose it."))


def check_challenge(challenged: Player, terms: Terms) -> None:
    check_has_login(challenged, "challenge")
    if terms.rated and challenged.guest:
        detail = tr("{name} is a guest, and rated tables need accounts.", name=shown_name(challenged.name, bot=False))
        raise NotNow("account_needed", detail, field="challenge")
    if terms.rated and challenged.bot:
        detail = tr("{name} is a bot, and bots cannot play at rated tables.", name=challenged.name)
        raise NotNow("no_bots", detail, field="challenge")


def check_casual_match(player: Player, opponent: Player) -> None:
    """Refuse a casual match unless both are members who can log in to confirm it."""
    if not player.member:
        raise Forbidden("not_member", tr("Only members can record a match. Ask a moderator to put you on the roster."))
    if opponent.banned or not opponent.member:
        detail = tr("{name} is not on the club's roster.", name=shown_name(opponent.name, bot=opponent.bot))
        raise NotNow("not_member", detail, field="opponent")
    if opponent.unclaimed:
        detail = tr("{name} has no login yet, and so could not confirm the match.", name=opponent.name)
        raise NotNow("account_needed", detail, field="opponent")


def check_meet(connection: Connection, player: int, opponent: int, field: str | None = None) -> None:
    """Refuse if either player has blocked the other. The pair stays locked until the transaction ends."""
    lobby.lock_pair(connection, player, opponent)
    if opponent in players.kept_apart_from(connection, player):
        raise blocked(field)


def blocked(field: str | None = None) -> Forbidden:
    return Forbidden("blocked", tr("One of you has blocked the other."), field=field)


def check_start(connection: Connection, table: Table) -> None:
    """Refuse to start a table between a blocked pair, or a "Play now" table with a bot.

    A block unseats its pair only in a later commit, so the start must check again.
    """
    if not table.terms.one_login:
        check_meet(connection, table.occupant("white").player, table.occupant("orange").player)
    if table.terms.seeking:  # a guest may have registered as a bot in the moment of being seated
        seated = players.cards_of(connection, [table.occupant(seat).player for seat in SEATS])
        if any(card.bot for card in seated.values()):
            raise Forbidden("no_bots", tr("Play now never seats a bot. Leave this table, and try again."))


def check_rematch(played: State, player: int) -> Seat:
    """Return the seat that the player had at a table, or refuse a rematch if they had none."""
    if seat := seat_of(played.players, player):
        return seat
    raise Forbidden("not_your_seat", tr("You had no seat at this table."))


def check_seated(state: State, player: int) -> None:
    if not seat_of(state.players, player):
        raise no_seat()


def check_see_stakes(table: Table, player: int, named: Seat | None) -> Seat:
    """Return the seat whose stakes the player may see: their own, or the empty one. Refuse if there is neither."""
    if seat := seat_of(table.players, player):
        return acting_seat(table, seat, named)
    if table.seats.orange:
        raise no_seat()
    return "orange"


def may_follow_rematch(played: State, player: int | None) -> bool:
    """Whether the player may see the id of a table's rematch.

    A table's id is its link, and the link to one private table must not open the next.
    """
    return played.terms.public or seat_of(played.players, player) is not None


def is_talk_open(state: State) -> bool:
    """Whether everyone who has the table's link may read its chat and write in it."""
    return state.terms.public or state.status in ("waiting", "playing")


def may_share_talk(connection: Connection, state: State, player: int | None) -> bool:
    """Whether the player may read and write a table's chat.

    Once a private table is over, its chat is for those who sat, watched or spoke there.
    """
    if is_talk_open(state) or player in state.people:
        return True
    return player is not None and (
        visits.has_visited(connection, state.id, player) or chat.has_spoken(connection, state.id, player)
    )


def check_share_talk(connection: Connection, state: State, player: int) -> None:
    if not may_share_talk(connection, state, player):
        raise Forbidden("private", tr("This private table is over, and its chat is for those who were there."))


def may_hear_spectators(state: State, player: int | None) -> bool:
    """Whether the player may read the spectators' chat. At a refereed table its players may only once it has ended."""
    return state.kind == "free" or not (state.status in ("waiting", "playing") and seat_of(state.players, player))


def check_hint(table: Table, player: int) -> None:
    if not table.terms.computer:
        raise Forbidden("no_hints", tr("There are no hints in a game between people."))
    if player != table.players.white:
        raise no_seat()


def check_analyse(connection: Connection, player: int, board: Board | None = None) -> None:
    """Refuse analysis to a player whom it could help in a running game.

    A live table for tokens, for rating or in a tournament closes all analysis. A slow table closes only its own
    position, which is checked if `board` is given.
    """
    running = _running(connection, player)
    if any(not table.terms.slow and (table.limit or table.terms.rated) for table in running):
        raise NotNow("playing_for_stakes", tr("Analysis is closed to you while you play for tokens or rating."))
    if any(not table.terms.slow and table.pairing for table in running):
        raise NotNow("playing_for_stakes", tr("Analysis is closed to you while you play a tournament's match."))
    if board and is_in_play((table for table in running if table.terms.slow), board):
        raise NotNow("position_in_play", tr("You cannot analyse a position that is in play at your slow table."))


def check_see_insights(connection: Connection, player: int, reader: int | None) -> None:
    if reader != player and not entries.is_shared_by(connection, player):
        raise Forbidden("private", tr("This player keeps their insights private."))
    if reader:
        check_analyse(connection, reader)


def check_review(connection: Connection, player: int, match: MatchRecord) -> None:
    """Refuse to review a match with a position that is in play at one of the player's slow tables.

    Otherwise they could export the table, add a play, and have that play judged.
    """
    if judges_position_of(match, [table for table in _running(connection, player) if table.terms.slow]):
        detail = tr("This file holds a position that is in play at your slow table.")
        raise NotNow("position_in_play", detail, field="file")


def judges_position_of(match: MatchRecord, tables: list[Table]) -> bool:
    """Whether a review of `match` would judge a position that is in play at one of these tables.

    A finished game's first plays are ignored, or a table at the opening position would match every file.
    """
    present = present_boards(tables)
    for game in match.games if present else ():
        common = _COMMON_PLAYS if game.winner else 0
        for situation, action in islice(walk(match, game), common, None):
            if situation.board in present and not (isinstance(action, Turn) and action.steps is None):
                return True
    return False


def _running(connection: Connection, player: int) -> list[Table]:
    """Return the player's running refereed tables against other people's logins."""
    own = lobby.unfinished_refereed(connection, player)
    return [table for table in own if table.status == "playing" and not table.terms.one_login]
