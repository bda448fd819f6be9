"""What happens to those who have entered: withdrawing, swapping, renaming, and picking a name on a phone."""

from barpoint.club import permissions
from barpoint.club.caller import Caller
from barpoint.club.names import clean_name
from barpoint.club.runtime.readers import Read
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.tournaments import TournamentView
from barpoint.club.tournaments.acting import Acting
from barpoint.club.tournaments.caller_view import concerned_by
from barpoint.club.tournaments.changes import Change
from barpoint.club.tournaments.entering import name_taken
from barpoint.club.tournaments.running import Running
from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.name_keys import name_key
from barpoint.store import entrants, members, players
from barpoint.store.entrants import Listed
from barpoint.tournament.checks import check_not_over
from barpoint.tournament.commands import ClearResult, Reinstate, Rename, Swap, Withdraw


class Entrants:
    def __init__(self, running: Running) -> None:
        self._submit = running.submit

    async def withdraw(
        self, tournament_id: str, caller: Caller, entrant: int, reason: str | None
    ) -> Read[TournamentView]:
        """Withdraw oneself or, as director, another. Anyone can pick a name, so its holder may not withdraw it."""

        def plan(acting: Acting) -> Change:
            own = acting.tournament.entrant_of(acting.player.id)
            if not (by_themselves := bool(own and own.id == entrant)):
                acting.direct("tournament_withdrawal", [entrant], concerned_by(acting.tournament, entrant))
            if acting.tournament.status == "open" and _is_only_entry(acting, acting.listed(entrant)):
                members.take_off(acting.connection, acting.listed(entrant).player or 0)  # it was typed by mistake
            return Change([Withdraw(entrant, by_themselves)])

        return await self._submit(tournament_id, caller, plan, reason)

    async def reinstate(
        self, tournament_id: str, caller: Caller, entrant: int, reason: str | None
    ) -> Read[TournamentView]:
        def plan(acting: Acting) -> Change:
            acting.direct("tournament_entry", [entrant], [entrant])
            return Change([Reinstate(entrant)])

        return await self._submit(tournament_id, caller, plan, reason)

    async def swap(
        self, tournament_id: str, caller: Caller, two: tuple[int, int], reason: str | None
    ) -> Read[TournamentView]:
        def plan(acting: Acting) -> Change:
            acting.direct("tournament_other", two, concerned_by(acting.tournament, *two))
            return Change([Swap(*two)])

        return await self._submit(tournament_id, caller, plan, reason)

    async def rename(
        self, tournament_id: str, caller: Caller, entrant: int, typed: str, reason: str | None
    ) -> Read[TournamentView]:
        def plan(acting: Acting) -> Change:
            permissions.check_direct(acting.role)
            permissions.check_speak(acting.player, wall_ms())
            listed, name = _without_account(acting, entrant), clean_name(typed)
            if any(name_key(each.name) == name_key(name) for id_, each in acting.roster.items() if id_ != entrant):
                raise name_taken(name)
            acting.log("tournament_rename", listed.player, name=name, earlier=listed.name)
            if listed.player:
                _rename_newcomer(acting, listed, name)
            else:
                entrants.rename(acting.connection, tournament_id, entrant, name)
            return Change([Rename(entrant)])

        return await self._submit(tournament_id, caller, plan, reason)

    async def hold(self, tournament_id: str, caller: Caller, entrant: int) -> Read[TournamentView]:
        """Let the caller speak for an entrant with no account. A player holds one name, and a name has one holder."""

        def plan(acting: Acting) -> Change:
            permissions.check_play_in_tournaments(acting.player)
            check_not_over(acting.tournament)
            listed = _without_account(acting, entrant)
            if acting.role.entrant == entrant:
                return Change()
            if acting.role.entrant:
                detail = tr(
                    "You are in this tournament as {name}. If that is wrong, ask the director.",
                    name=acting.roster[acting.role.entrant].name,
                )
                raise NotNow("already_entered", detail)
            if listed.holder:
                detail = tr("Another phone has picked {name}. The director can release it.", name=listed.name)
                raise NotNow("name_held", detail)
            entrants.hold(acting.connection, tournament_id, entrant, acting.player.id)
            return Change(beside_state=True)

        return await self._submit(tournament_id, caller, plan)

    async def release(
        self, tournament_id: str, caller: Caller, entrant: int, reason: str | None
    ) -> Read[TournamentView]:
        """Free a name, and dismiss its reports. Otherwise their author could pick the opponent's name and confirm."""

        def plan(acting: Acting) -> Change:
            acting.direct("tournament_other", [entrant], concerned_by(acting.tournament, entrant))
            if not acting.listed(entrant).holder:
                return Change()
            entrants.release(acting.connection, tournament_id, entrant)
            undecided = [] if acting.tournament.over else acting.tournament.undecided
            reported = [each for each in undecided if any(report.by == entrant for report in each.reports)]
            return Change([ClearResult(each.id) for each in reported], beside_state=True)

        return await self._submit(tournament_id, caller, plan, reason)


def _is_only_entry(acting: Acting, listed: Listed) -> bool:
    """Whether this entry made a member's record, and nothing else has come of it."""
    return bool(listed.player and listed.renamable and entrants.count_entries(acting.connection, listed.player) == 1)


def _rename_newcomer(acting: Acting, listed: Listed, name: str) -> None:
    permissions.check_moderate(acting.player, by_key=acting.by_key)
    if not (listed.player and listed.renamable):
        raise NotNow("has_account", tr("{name} is a member. Rename them on the roster.", name=listed.name))
    holder = members.by_names(acting.connection, [name]).get(name)
    if holder and holder.id != listed.player:
        detail = tr("{name} is already in the club. If it is the same person, merge the two on the roster.", name=name)
        raise NotNow("name_taken", detail, field="name")
    players.rename(acting.connection, listed.player, name)


def _without_account(acting: Acting, entrant: int) -> Listed:
    if (listed := acting.listed(entrant)).has_account:
        raise NotNow("has_account", tr("That name belongs to a player of this club."))
    return listed
