"""Entering a tournament: oneself, by name, from a pasted list or by the director's choice. Nobody is entered twice."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.caller import Caller
from barpoint.club.names import clean_listed, clean_name, clean_names, shown_name
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.tournaments import DroppedLine, ListPreview, MatchedName, RefusedName, TournamentView
from barpoint.club.tournaments.acting import Acting
from barpoint.club.tournaments.changes import Change, facts_of
from barpoint.club.tournaments.official_names import Matched, could_be, match_names
from barpoint.club.tournaments.running import Running
from barpoint.errors import Forbidden, Invalid, NotNow, Refusal
from barpoint.formats.name_lists import read_names
from barpoint.messages import Phrase, tr
from barpoint.name_keys import name_key
from barpoint.store import members, players, ratings, tournaments
from barpoint.store.members import Newcomer
from barpoint.store.players import Person, Player
from barpoint.table.ratings import Standing
from barpoint.tournament.checks import check_not_over, check_open
from barpoint.tournament.commands import Enter, Invite
from barpoint.tournament.decide import decide

_LIGHT_CHARACTERS = 4000


class _Sorted(NamedTuple):
    """A list's names, by what entering them does."""

    new: list[str]
    entered: list[str]
    again: dict[int, str]
    matched: list[Matched]
    """In an official tournament, whom each of `new` stands for."""


class Entering:
    def __init__(self, running: Running, readers: Readers) -> None:
        self._running = running
        self._readers = readers

    async def oneself(self, tournament_id: str, caller: Caller) -> Read[TournamentView]:
        def plan(acting: Acting) -> Change:
            permissions.check_enter(acting.tournament, acting.player)
            invited = acting.player.id in acting.tournament.invited
            if not invited:
                check_open(acting.tournament)
            if acting.role.entrant and not (invited and acting.tournament.entrant_of(acting.player.id)):
                raise NotNow("already_entered", tr("You have already entered."))
            if typed := _typed_as(acting, acting.player):
                detail = tr("{name} is already on the list. If that is you, pick that name.", name=typed)
                raise NotNow("name_taken", detail)
            return Change([Enter((acting.player.id,))])

        return await self._running.submit(tournament_id, caller, plan)

    async def names(
        self, tournament_id: str, caller: Caller, typed: Sequence[str], reason: str | None
    ) -> Read[TournamentView]:
        """Enter names at the board: all of them, or none if one is refused. Those who are out re-enter."""
        names = clean_names(typed)

        def plan(acting: Acting) -> Change:
            _check_names_allowed(acting)
            keys = [name_key(name) for name in names]
            if twice := next((name for n, name in enumerate(names) if keys[n] in keys[:n]), None):
                raise NotNow("name_taken", tr("{name} is in this list twice.", name=twice), field="name")
            found = _sort(acting, names, may_reenter=True)
            if found.entered:
                raise name_taken(found.entered[0])
            return _enter_names(acting, found)

        return await self._running.submit(tournament_id, caller, plan, reason)

    async def pasted(self, tournament_id: str, caller: Caller, text: str, reason: str | None) -> Read[TournamentView]:
        """Enter the names of a pasted list that are not in yet."""
        listed = await self._readers.value_of(Read.computed(read_names, text, heavy=len(text) > _LIGHT_CHARACTERS))
        names = [clean_listed(name) for name in listed.names]
        if not names:
            raise Invalid("bad_name", _no_names(), field="text")

        def plan(acting: Acting) -> Change:
            _check_names_allowed(acting)
            return _enter_names(acting, _sort_pasted(acting, names))

        return await self._running.submit(tournament_id, caller, plan, reason)

    def preview(self, tournament_id: str, caller: Caller, text: str) -> Read[ListPreview]:
        return Read.together(_preview, tournament_id, caller, text).sized(
            "heavy" if len(text) > _LIGHT_CHARACTERS else "light"
        )

    async def chosen(
        self, tournament_id: str, caller: Caller, ids: Sequence[int], again: Sequence[int], reason: str | None
    ) -> Read[TournamentView]:
        """Enter the players with these ids, and re-enter the entrants in `again`: all of them, or none."""

        def plan(acting: Acting) -> Change:
            permissions.check_direct(acting.role)
            check_not_over(acting.tournament)
            new, returning = [], list(dict.fromkeys(again))
            for player in (players.by_id(acting.connection, id_) for id_ in dict.fromkeys(ids)):
                entrant = _entrants_by_player(acting).get(player.id)
                if entrant is None:
                    new.append(_admit(acting, player))
                elif entrant not in returning:
                    returning.append(entrant)
            _put_on_roster(acting, new)
            for entrant in returning:
                _readmit(acting, entrant)
            return Change([_enter(acting, new, returning)])

        return await self._running.submit(tournament_id, caller, plan, reason)

    async def invite(
        self, tournament_id: str, caller: Caller, ids: Sequence[int], reason: str | None
    ) -> Read[TournamentView]:
        """Let the players with these ids enter by themselves, late or again too. It costs them nothing until then."""

        def plan(acting: Acting) -> Change:
            permissions.check_direct(acting.role)
            check_not_over(acting.tournament)
            by_player = _entrants_by_player(acting)
            for player in (players.by_id(acting.connection, id_) for id_ in dict.fromkeys(ids)):
                if entrant := by_player.get(player.id):
                    _readmit(acting, entrant)
                else:
                    _admit(acting, player)
            return Change([Invite(tuple(ids))])

        view = await self._running.submit(tournament_id, caller, plan, reason)
        self._running.charge(caller, len(ids) - 1)
        return view


def name_taken(name: str) -> NotNow:
    return NotNow("name_taken", tr("{name} is already entered.", name=name), field="name")


def _no_names() -> Phrase:
    return tr("No names were found in this list.")


def _typed_as(acting: Acting, player: Player) -> str | None:
    """Return the player's name as it was typed for an entrant with no account, if it was."""
    if acting.tournament.official:
        typed = (each.name for each in acting.roster.values() if each.unclaimed and not player.member)
        return next((name for name in typed if could_be(name, player.name)), None)
    typed = (each.name for each in acting.roster.values() if not each.player)
    return next((name for name in typed if name_key(name) == name_key(player.name)), None)


def _entrants_by_player(acting: Acting) -> dict[int, int]:
    """Return the entrant that each player is, or whose name they hold."""
    return {player: id_ for id_, each in acting.roster.items() for player in (each.holder, each.player) if player}


def _put_on_roster(acting: Acting, ids: Sequence[int]) -> None:
    """Make members of those whom a moderator enters in an official tournament."""
    if not (ids and acting.tournament.official):
        return
    permissions.check_moderate(acting.player, by_key=False)
    if not acting.by_key:
        members.admit(acting.connection, ids)


def _admit(acting: Acting, player: Player) -> int:
    """Check and log that the caller enters a player, and return the player's id."""
    permissions.check_be_entered(acting.connection, acting.tournament, player, acting.player.id)
    if typed := _typed_as(acting, player):
        raise name_taken(typed)
    acting.log("tournament_entry", player.id)
    return player.id


def _readmit(acting: Acting, entrant: int) -> None:
    """Check and log that the caller lets an entrant enter again."""
    listed = acting.listed(entrant)
    if entrant not in acting.out:
        raise NotNow("already_entered", tr("{name} is already entered.", name=shown_name(listed.name, bot=False)))
    if listed.player:
        player = players.by_id(acting.connection, listed.player)
        permissions.check_be_entered(acting.connection, acting.tournament, player, acting.player.id)
    acting.direct("tournament_entry", [entrant], [entrant])


def _check_names_allowed(acting: Acting) -> None:
    permissions.check_speak(acting.player, wall_ms())
    permissions.check_direct(acting.role)
    if acting.tournament.terms.online and not acting.tournament.official:
        raise Invalid("bad_option", tr("Online, every entrant needs an account or must be a guest."), field="name")
    check_not_over(acting.tournament)


def _sort(acting: Acting, names: Sequence[str], *, may_reenter: bool) -> _Sorted:
    present = {name_key(listed.name): id_ for id_, listed in acting.roster.items()}
    by_player, seen = _entrants_by_player(acting), set()
    matches = match_names(acting.connection, names) if acting.tournament.official else []
    found = _Sorted([], [], {}, [])
    for name, matched in zip_longest(names, matches):
        entrant, key = present.get(name_key(name)), name_key(matched.name if matched else name)
        if matched and matched.member:
            entrant = entrant or by_player.get(matched.member.id)
        if entrant is None and key not in seen:
            seen.add(key)
            found.new.append(name)
            found.matched.extend([matched] if matched else [])
        elif may_reenter and entrant and entrant in acting.out:
            found.again[entrant] = name
        else:
            found.entered.append(name)
    return found


def _sort_pasted(acting: Acting, names: Sequence[str]) -> _Sorted:
    """Sort a pasted list. Only a name on its own re-enters, or pasting the evening's list again would revive losers."""
    return _sort(acting, names, may_reenter=len(names) == 1)


def _enter(acting: Acting, new: Sequence[int | None], again: Iterable[int]) -> Enter:
    """Return the command by which the caller, who directs, enters these players and re-enters these entrants."""
    moderates = permissions.may_moderate(acting.player, by_key=acting.by_key)
    return Enter(tuple(new), tuple(again), "moderator" if moderates else "director", acting.player.id)


def _entry_of(acting: Acting, found: _Sorted) -> Enter:
    return _enter(acting, [None] * len(found.new), found.again)


def _enter_names(acting: Acting, found: _Sorted) -> Change:
    for entrant in found.again:
        _readmit(acting, entrant)
    if found.matched:
        return _enter_members(acting, found)
    if found.new:
        acting.log("tournament_entry", name=", ".join(found.new))
    return Change([_entry_of(acting, found)] if found.new or found.again else [], found.new)


def _enter_members(acting: Acting, found: _Sorted) -> Change:
    _check_members(acting, found.matched)
    unknown = [Newcomer(each.name) for each in found.matched if not each.member]
    newcomers = members.add(acting.connection, unknown, wall_ms())
    added = iter(newcomers)
    ids = [each.member.id if each.member else next(added) for each in found.matched]
    _put_on_roster(acting, ids)
    for player in ids:
        acting.log("tournament_entry", player)
    return Change([_enter(acting, ids, found.again)], newcomers=newcomers)


def _check_members(acting: Acting, matched: Sequence[Matched]) -> None:
    """Refuse a member who cannot be entered, and a new one whom the caller cannot add or who could not play."""
    for each in matched:
        if each.member:
            member = players.by_id(acting.connection, each.member.id)
            try:
                permissions.check_be_entered(acting.connection, acting.tournament, member, acting.player.id)
            except Forbidden as refusal:
                detail = tr("“{line}”: {problem}", line=each.typed, problem=refusal.detail)
                raise Forbidden(refusal.code, detail, field="name") from None
        elif acting.tournament.terms.online:
            detail = tr("{name} is not on the roster, and online every entrant needs an account.", name=each.typed)
            raise Invalid("bad_option", detail, field="name")
        else:
            permissions.check_moderate(acting.player, by_key=acting.by_key)


def _matched_views(acting: Acting, matched: Sequence[Matched]) -> list[MatchedName]:
    ids = [each.member.id for each in matched if each.member]
    standings = ratings.standings(acting.connection, ids, acting.tournament.terms.pool)
    return [_matched_view(each, standings) for each in matched]


def _matched_view(matched: Matched, standings: dict[int, Standing]) -> MatchedName:
    member, namesake = matched.member, matched.namesake
    can_join = namesake and not (namesake.guest or namesake.bot or namesake.banned)
    return MatchedName(
        typed=matched.typed,
        name=matched.name,
        player=member.id if member else None,
        rating=standings[member.id].rating if member else None,
        namesake=Person(namesake.id, namesake.name) if namesake and can_join else None,
    )


def _preview(connection: Connection, tournament_id: str, caller: Caller, text: str) -> ListPreview:
    acting = Acting(connection, tournaments.load(connection, tournament_id), caller, None)
    _check_names_allowed(acting)
    listed, names, refused = read_names(text), [], []
    for name in listed.names:
        try:
            names.append(clean_name(name))
        except Invalid as refusal:
            refused.append(RefusedName(name, refusal.detail))
    found, problem = _sort_pasted(acting, names), None if listed.names else _no_names()
    try:
        _check_members(acting, found.matched)
        if found.new or found.again:
            decide(acting.tournament, _entry_of(acting, found), facts_of(connection, acting.tournament, wall_ms(), b""))
    except Refusal as refusal:
        problem = refusal.detail
    return ListPreview(
        names=found.new,
        entered=found.entered,
        again=list(found.again.values()),
        dropped=[DroppedLine(each.line, each.text, each.reason) for each in listed.dropped],
        refused=refused,
        problem=problem,
        matched=_matched_views(acting, found.matched),
    )
