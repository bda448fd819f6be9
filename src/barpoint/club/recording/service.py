"""Keeping drafts, offering the plays of a roll, and putting a finished draft into the library."""

import asyncio
from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.analysis.advice import Advice
from barpoint.club.caller import Caller
from barpoint.club.ids import new_id
from barpoint.club.library import storage
from barpoint.club.library.service import Library
from barpoint.club.library.storage import EncodedMatch, LockedLibrary
from barpoint.club.library.upload_space import UploadSpace
from barpoint.club.recording import pairings
from barpoint.club.recording.views import view_of
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Read
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.recording import ListedDraft, OfferedPlay, PlaysOffered, Recorded, Recording, Recordings
from barpoint.errors import Invalid, NotFound, NotNow, Refusal
from barpoint.formats.draft import Draft, DraftTerms, Entries, first_flaw, match_of, replay
from barpoint.messages import tr
from barpoint.name_keys import name_key
from barpoint.rules.graph import step_graph
from barpoint.rules.heuristic import plainest_first
from barpoint.rules.notation import notation
from barpoint.rules.position import Step
from barpoint.rules.situation import Situation
from barpoint.store import recordings, reviews, tournaments
from barpoint.store.db.database import Database
from barpoint.store.library import entries
from barpoint.store.recordings import KeptDraft

_PLAYS_OFFERED = 30
_ENGINE_SECONDS = 3
"""How long a roll waits for a busy engine before its plays are put in order by rule of thumb."""


class Recorder:
    def __init__(self, database: Database, advice: Advice, library: Library, space: UploadSpace, caps: Limits) -> None:
        self._database = database
        self._advice = advice
        self._library = library
        self._space = space
        self._caps = caps

    def listed(self, caller: Caller) -> Read[Recordings]:
        return Read.of(_listed, caller)

    async def begin(self, caller: Caller, terms: DraftTerms) -> Recording:
        player, kept = caller.player.id, KeptDraft(new_id(), 0, wall_ms(), Draft(terms))

        def work(connection: Connection) -> None:
            entries.lock(connection, player)
            self._caps.check(limits.DRAFTS, recordings.count(connection, player))
            recordings.add(connection, player, kept)

        await self._database.read(permissions.check_analyse, player)
        await self._check_pairing(caller, terms)
        await self._database.write(work)
        return await self._view(player, kept, None, None)

    async def view(self, player: int, id_: str, game: int | None, line: int | None) -> Recording:
        return await self._view(player, await self._database.read(_open, player, id_), game, line)

    async def set_terms(self, caller: Caller, id_: str, terms: DraftTerms) -> Recording:
        kept = await self._database.read(_open, caller.player.id, id_)
        await self._check_pairing(caller, terms)
        return await self._view(caller.player.id, await self._save(kept, replace(kept.draft, terms=terms)), None, None)

    async def edit(
        self, player: int, id_: str, seq: int, game: int, at: int, remove: int, added: Entries, line: int | None
    ) -> Recording:
        """Replace `remove` entries of a game, from `at` on, with those `added`. A game that is left empty goes."""
        kept = await self._database.read(_open, player, id_, seq)
        games = kept.draft.games
        old = games[game] if game < len(games) else ()
        if game > len(games) or at + remove > len(old):
            raise Invalid("malformed", tr("The draft has no such line."), field="at")
        new = (*old[:at], *added, *old[at + remove :])
        games = (*games[:game], *([new] if new else []), *games[game + 1 :])
        if len(added) > remove:
            self._caps.check(limits.DRAFT_GAME_LINES, len(new) - 1)
            self._caps.check(limits.DRAFT_LINES, sum(map(len, games)) - 1)
        return await self._view(player, await self._save(kept, replace(kept.draft, games=games)), game, line)

    async def delete(self, player: int, id_: str) -> None:
        def work(connection: Connection) -> None:
            if not recordings.remove(connection, _find(connection, player, id_)):
                raise _changed()

        await self._database.write(work)

    async def finish(self, caller: Caller, id_: str, seq: int) -> Recorded:
        """Put a draft into the library, queue its review, attach it to its pairing if it has one, and delete it."""
        player = caller.player.id
        await self._library.open(player)
        await self._caps.spend(limits.LIBRARY_UPLOADS, player)
        kept = await self._database.read(_open, player, id_, seq)
        encoded = await self._database.read(_encoded, player, kept.draft)
        await self._space.check(player, len(encoded.record))
        review_id = await self._database.write(_store, caller, kept, encoded)
        self._space.charge(player, len(encoded.record))
        return Recorded(review_id)

    async def detach(self, caller: Caller, tournament_id: str, pairing: int) -> None:
        await self._database.write(pairings.detach, caller, tournament_id, pairing)

    async def _check_pairing(self, caller: Caller, terms: DraftTerms) -> None:
        if terms.tournament and terms.pairing:
            await self._database.read(pairings.check_attach, caller, terms.tournament, terms.pairing)

    async def _save(self, kept: KeptDraft, draft: Draft) -> KeptDraft:
        changed = KeptDraft(kept.id, kept.seq + 1, wall_ms(), draft)
        if not await self._database.write(recordings.advance, changed):
            raise _changed()
        return changed

    async def _view(self, player: int, kept: KeptDraft, game: int | None, line: int | None) -> Recording:
        view, line, situation = await asyncio.to_thread(view_of, kept, game, line)
        if not situation:
            return view
        ranked = None
        # Without the engine, or at a position that is in play at the player's slow table, recording still goes on.
        with suppress(Refusal, TimeoutError):
            if view.lines[line].has_choice:
                asking = self._advice.likeliest(player, situation, _PLAYS_OFFERED)
                ranked = await asyncio.wait_for(asking, _ENGINE_SECONDS)
        return replace(view, offer=await asyncio.to_thread(_offer, line, situation, ranked))


def _offer(line: int, situation: Situation, ranked: list[tuple[Step, ...]] | None) -> PlaysOffered:
    position, dice = situation.position, situation.dice
    assert dice
    plays = ranked or [play.steps for play in plainest_first(position, dice)[:_PLAYS_OFFERED]]
    offered = [OfferedPlay(steps, notation(position, dice, steps)) for steps in plays]
    return PlaysOffered(line=line, plays=offered, by_engine=bool(ranked), graph=step_graph(position, dice))


def _changed() -> NotNow:
    return NotNow("stale_seq", tr("This draft has been changed in another window."))


def _find(connection: Connection, player: int, id_: str) -> KeptDraft:
    if not (kept := recordings.find(connection, player, id_)):
        raise NotFound("not_found", tr("You have no such draft. If it was finished, it is in your library."))
    return kept


def _open(connection: Connection, player: int, id_: str, seq: int | None = None) -> KeptDraft:
    permissions.check_analyse(connection, player)
    kept = _find(connection, player, id_)
    if seq not in (None, kept.seq):
        raise _changed()
    return kept


def _listed(connection: Connection, caller: Caller) -> Recordings:
    permissions.check_analyse(connection, caller.player.id)
    kept = recordings.of_player(connection, caller.player.id)
    drafts = [ListedDraft(each.id, each.at, each.draft.terms, len(each.draft.games)) for each in kept]
    return Recordings(drafts, list(pairings.open_to(connection, caller)))


def _encoded(connection: Connection, player: int, draft: Draft) -> EncodedMatch:
    if flaw := first_flaw(played := replay(draft)):
        raise NotNow("not_finished", flaw)
    match = match_of(draft.terms, played)
    permissions.check_review(connection, player, match)
    return storage.encode_match(match)


def _store(connection: Connection, caller: Caller, kept: KeptDraft, encoded: EncodedMatch) -> str:
    """Store the match, unless the library has it already, and return the id of its review."""
    player, terms, at = caller.player, kept.draft.terms, wall_ms()
    if terms.tournament:
        tournaments.load(connection, terms.tournament, lock=True)  # tournaments are locked before players
    library = LockedLibrary(connection, player.id)
    if not recordings.remove(connection, kept):
        raise _changed()
    if not (review_id := library.upload_of(encoded)):
        library.check_room(encoded)
        reviews.enqueue_backlog(connection, review_id := new_id(), player.id, encoded.record, encoded.players, at)
        library.add(encoded, review_id, at)
        own = storage.seat_by_name(encoded.players, [name_key(player.name)])
        if own and (entry := entries.find(connection, player.id, review_id)) and not entry.seat:
            entries.set_seats(connection, own, [entry.id])
    if terms.tournament and terms.pairing:
        pairing = pairings.check_attach(connection, caller, terms.tournament, terms.pairing)
        recordings.attach(connection, terms.tournament, pairing, review_id)
    return review_id
