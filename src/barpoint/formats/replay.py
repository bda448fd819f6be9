"""Playing a game through, so that every action is known to fit the board and the cube."""

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.importing.transcript import CubeAction, Entry, GameTranscript, Roll
from barpoint.formats.importing.written_play import blank_bear_off, is_unfinished, turn_of
from barpoint.formats.record import Action, Double, Drop, Take, Turn, following
from barpoint.messages import Phrase, tr
from barpoint.rules.plays import can_move
from barpoint.rules.position import Position
from barpoint.rules.scoring import Kind, has_won
from barpoint.rules.seats import Seat, other
from barpoint.rules.situation import MAX_CUBE, Situation
from barpoint.rules.variants import variant_starting

_MOST_ILLEGAL_PLAYS = 6
"""The most illegal plays in one game. With more, the replay has surely lost track of the real board."""


class Replay:
    """Plays a game's transcript through, turning its entries into checked actions.

    It stops at the first entry that does not fit, and says why in `flaw`.
    """

    def __init__(self, game: GameTranscript) -> None:
        self.first_owner = game.owner if game.cube > 1 else None
        self.situation = Situation(board=game.start, cube=game.cube, owner=self.first_owner, variant=game.rules.game)
        self.rules = game.rules
        self.actions: list[Action] = []
        self.winner: Seat | None = None
        """Who won, once a play or a drop has ended the game."""
        self.kind: Kind = "normal"
        """What the winner won."""
        self.drawn = False
        self.due: Seat | None = None
        """The seat whose decision is next; None before the first roll."""
        self.beavered = False
        self.illegal_plays = 0
        self.blank_bear_offs = 0
        self.notes: list[Phrase] = []
        self.flaw: UnreadableFile | None = None
        self.trusted = 0
        """How many entries come before the flaw, and before any illegal play that may have led to it."""
        self._players, self._set_up = game.players, game.set_up
        ending = game.ending
        self._named_loser = ending and (other(ending.winner) if ending.winner else ending.loser)
        self._cut_short = game.cut_short and not game.ending
        try:
            for place, entry in enumerate(game.entries, 1):
                self._enter(entry, last=entry is game.entries[-1])
                self.trusted = self.trusted if self.illegal_plays else place
            self.trusted = len(game.entries)
        except UnreadableFile as flaw:
            self.flaw = flaw

    def _enter(self, entry: Entry, *, last: bool) -> None:
        if (self.winner or self.drawn) and last and isinstance(entry, Roll) and entry.form != "play":
            self.notes.append(tr("A roll after the end of the game is left out."))
            return
        if self.drawn:
            raise UnreadableFile(tr("play goes on, but the game is already drawn."), entry.line)
        if self.winner:
            raise UnreadableFile(
                tr("play goes on, but {player} has already won.", player=self._players[self.winner]), entry.line
            )
        if isinstance(entry, Roll) and self.situation.doubled:
            if not self._answering_a_beaver():
                raise UnreadableFile(tr("the double before this roll was neither taken nor dropped."), entry.line)
            self._make(Take(other(self.actions[-1].seat)))
        seat = self.due or entry.seat or "white"
        if entry.seat not in (None, seat):
            raise UnreadableFile(
                tr("it is {player}'s turn here, so something is missing.", player=self._players[seat]), entry.line
            )
        if isinstance(entry, Roll):
            self._make(self._turn(entry, seat, last=last))
        else:
            self._make(self._cube_action(entry, seat))

    def _answering_a_beaver(self) -> bool:
        return [type(action) for action in self.actions[-2:]] == [Double, Double]

    def _turn(self, roll: Roll, seat: Seat, *, last: bool) -> Turn:
        position = Position.of(self.situation.board, seat)
        if last and roll.form == "blank" and seat == self._named_loser and can_move(position, roll.dice, self.rules):
            return Turn(seat, roll.dice, None)
        from_a_site = roll.form == "blank" and "match_file" in self.rules.features
        play = blank_bear_off(position, roll.dice) if from_a_site else None
        if play and (not last or has_won(play.after.mover)):
            self.blank_bear_offs += 1
            return Turn(seat, roll.dice, play.steps)
        turn = self._last_turn(roll, seat, position) if last else turn_of(roll, seat, position, self.rules, last=False)
        self.illegal_plays += turn.illegal
        if self.illegal_plays > _MOST_ILLEGAL_PLAYS:
            raise UnreadableFile(tr("too many plays of this game do not fit their dice."), roll.line)
        return turn

    def _last_turn(self, roll: Roll, seat: Seat, position: Position) -> Turn:
        """Read a game's last roll. Nothing depends on its play, so one that cannot be made is left out with a note."""
        try:
            turn = turn_of(roll, seat, position, self.rules, last=True)
        except UnreadableFile as flaw:
            self.notes.append(tr("The last play is left out. {cause}", cause=flaw.detail))
            return Turn(seat, roll.dice, None)
        if turn.illegal and (self._cut_short or is_unfinished(turn, position, self.rules)):
            self.notes.append(tr("The last play was not finished, and is left out."))
            return Turn(seat, roll.dice, None)
        return turn

    def _cube_action(self, entry: CubeAction, seat: Seat) -> Action:
        now = self.situation
        if entry.verb != "double":
            if not now.doubled:
                cause = tr("there is no double to take.") if entry.verb == "take" else tr("there is no double to drop.")
                raise UnreadableFile(cause, entry.line)
            return Take(seat) if entry.verb == "take" else Drop(seat)
        if not self.actions and variant_starting(now.board, now.variant) and not self._set_up:
            raise UnreadableFile(tr("nobody can double before the opening roll."), entry.line)
        if not now.doubled and now.owner == other(seat):
            raise UnreadableFile(
                tr("{player} doubles, but the opponent owns the cube.", player=self._players[seat]), entry.line
            )
        offered = now.cube * (4 if now.doubled else 2)
        if offered > MAX_CUBE:
            raise UnreadableFile(tr("the cube goes no higher than {most}.", most=MAX_CUBE), entry.line)
        if entry.value not in (None, offered):
            raise UnreadableFile(
                tr("this double turns the cube to {offered}, not {written}.", offered=offered, written=entry.value),
                entry.line,
            )
        self.beavered |= now.doubled
        return Double(seat)

    def _make(self, action: Action) -> None:
        self.actions.append(action)
        self.situation = following(self.situation, action)
        self.due = self.situation.turn if isinstance(action, Take) else other(action.seat)
        if isinstance(action, Drop):
            self.winner = other(action.seat)
        elif isinstance(action, Turn) and action.steps is None:
            self.due = action.seat
        elif ending := self.rules.ending(Position.of(self.situation.board, action.seat)):
            self.kind, self.drawn = ending.kind, ending.winner is None
            if ending.winner:
                self.winner = action.seat if ending.winner == "mover" else other(action.seat)
