"""What every format does automatically: taking results from tables, giving walkovers, pairing and finishing."""

from collections.abc import Iterable

from barpoint.rules.seats import SEATS
from barpoint.table.state import Over, Table
from barpoint.table.timers import DAY_MS
from barpoint.tournament import dates, swiss
from barpoint.tournament import events as e
from barpoint.tournament.commands import Facts
from barpoint.tournament.formats import rules_of
from barpoint.tournament.pairing import free_boards
from barpoint.tournament.standings import prizes, unplaced
from barpoint.tournament.state import Cancellation, Outcome, Pairing, Tournament

OPEN_MS = 90 * DAY_MS


def due_at(tournament: Tournament) -> int | None:
    """When an open tournament starts or, if it has no time and nobody has started it, is cancelled.

    For a running one, it is when an arranged match next needs attention; for a finished one, when its corrections end.
    """
    if tournament.status == "open":
        return tournament.starts_at if tournament.starts_by_itself else tournament.created_at + OPEN_MS
    if tournament.status == "running":
        return dates.next_due(tournament)
    return tournament.corrections_until if tournament.status == "finished" and not tournament.closed else None


class LifeCycle:
    """Makes one change to a tournament, and collects the events that result.

    Its methods assume that what they are asked is allowed; `decide` checks that.
    """

    def __init__(self, tournament: Tournament, facts: Facts) -> None:
        self.tournament = tournament
        self.facts = facts
        self.events: list[e.Event] = []
        self._may_be_walkovers: list[int] = []

    def record(self, *events: e.Event | None) -> None:
        for event in filter(None, events):
            self.events.append(event)
            self.tournament = e.apply(self.tournament, event)
            self._may_be_walkovers += self._affected_by(event)

    def reopen(self) -> None:
        if self.tournament.status == "finished":
            self.record(e.Started())

    def catch_up(self) -> None:
        """Take in the results of ended tables and the loss of accounts, then start or cancel if that is due."""
        if self.tournament.over:
            if (closes := due_at(self.tournament)) and closes <= self.facts.now:
                self.record(e.Closed())
            return
        for id_, table in sorted(self.facts.tables.items()):
            if pairing := self.tournament.undecided_by_id.get(id_):
                self._take_result(pairing, table)
        self.withdraw_the_gone()
        tournament, due = self.tournament, due_at(self.tournament)
        needs_director = not tournament.terms.online or (
            tournament.status == "open" and not tournament.starts_by_itself
        )
        if self.facts.director_gone and needs_director:
            self.cancel("abandoned")
        elif tournament.status == "running":
            self.record(*dates.catch_up(tournament, self.facts))
        elif due and due <= self.facts.now:
            self.start() if tournament.starts_by_itself else self.cancel("abandoned")

    def withdraw_the_gone(self) -> None:
        """Withdraw the entrants whose account has been deleted or has become a bot's."""
        for entrant in sorted(self.facts.gone):
            if entrant in self.tournament.entrants and not self.tournament.entrants[entrant].withdrawn:
                self.withdraw(entrant)

    def start(self) -> None:
        if len(self.tournament.entrants) < 2:
            self.cancel("too_few")
        else:
            self.record(e.Started())

    def cancel(self, why: Cancellation) -> None:
        self.record(e.Cancelled(self.facts.now, why))

    def finish(self) -> None:
        self.record(e.Finished(self.facts.now, prizes(self.tournament), tuple(sorted(unplaced(self.tournament)))))

    def withdraw(self, entrant: int) -> None:
        if self.tournament.status == "open":
            return self.record(e.Left(entrant))
        self.record(e.Withdrew(entrant))
        for pairing in self.tournament.undecided:
            table = self.facts.tables.get(pairing.id)
            if entrant in pairing.entrants and table and table.status == "playing":
                outcome = Outcome(pairing.opponent_of(entrant), "played", table.score, resigned=True)
                self.record(e.Decided(pairing.id, outcome))
        if self.tournament.terms.format == "swiss":
            self.record(*swiss.leave(self.tournament, entrant, self.facts.tables))

    def clear(self, pairing: Pairing) -> None:
        """Take back a pairing's result. If another match has taken its board, it gets a free one."""
        if self.sharing_board(pairing, pairing.board):
            self.record(e.Marked(pairing.id, next(free_boards(self.tournament)), pairing.started))
        self.record(e.Cleared(pairing.id))

    def sharing_board(self, pairing: Pairing, board: int | None) -> list[Pairing]:
        """Return the other undecided matches that have this board: in a round robin, only those of the same round."""
        any_round = self.tournament.terms.format != "round_robin"
        return [
            each
            for each in self.tournament.undecided
            if board and each.board == board and each.id != pairing.id and (any_round or each.round == pairing.round)
        ]

    def make_due_pairings(self) -> None:
        """Give walkovers and make pairings until a match must be played or the tournament is over."""
        rules = rules_of(self.tournament)
        while self.tournament.status == "running":
            self._give_walkovers()
            if event := rules.advance(self.tournament, self.facts):
                self.record(event)
            elif rules.is_complete(self.tournament):
                self.finish()
            else:
                return

    def _affected_by(self, event: e.Event) -> Iterable[int]:
        """Return the pairings that an event may have left short of a player."""
        match event:
            case e.Paired(pairings):
                return [pairing.id for pairing in pairings]
            case e.Cleared(pairing):
                return [pairing]
            case e.Withdrew(entrant):
                return [pairing.id for pairing in self.tournament.undecided if entrant in pairing.entrants]
        return []

    def _give_walkovers(self) -> None:
        ids, self._may_be_walkovers = self._may_be_walkovers, []
        for id_ in ids:
            if pairing := self.tournament.undecided_by_id.get(id_):
                present = [each for each in pairing.entrants if not self.tournament.entrants[each].withdrawn]
                if len(present) < 2:
                    self.record(e.Decided(id_, Outcome(next(iter(present), None), "walkover", automatic=True)))

    def _take_result(self, pairing: Pairing, table: Table) -> None:
        """Record the result of a table that has ended. A cancelled table is a walkover for whoever showed up."""
        seated = dict(zip(SEATS, pairing.entrants, strict=True))
        if isinstance(table.phase, Over):
            self.record(e.Decided(pairing.id, Outcome(seated[table.phase.result.winner], "played", table.score)))
        elif table.status == "cancelled" and pairing.arrangement:
            self.record(e.Decided(pairing.id, Outcome(None, "walkover")))
        elif table.status == "cancelled":
            shown = [entrant for seat, entrant in seated.items() if table.occupant(seat).seed]
            self.record(e.Decided(pairing.id, Outcome(next(iter(shown), None), "walkover")))
            for entrant in pairing.entrants:
                if self.tournament.terms.live and entrant not in shown:
                    self.record(e.Withdrew(entrant, missed=pairing.id))
