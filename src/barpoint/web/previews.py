"""A link's preview in a chat program: a title, a line under it, and a position to picture."""

from typing import NamedTuple

from barpoint.club.collections.service import Cover
from barpoint.club.names import shown_name
from barpoint.club.position_ids import situation_from
from barpoint.club.schemas.look import Look
from barpoint.club.schemas.seasons import SeasonView
from barpoint.club.schemas.tables import SeatView, TableView
from barpoint.club.schemas.tournaments import TournamentView
from barpoint.club.tables.history import replayed_game
from barpoint.formats.ids import id_of
from barpoint.formats.record import MatchRecord
from barpoint.messages import tr, trn
from barpoint.rules.position import PINNED, Board, side_of
from barpoint.rules.seats import SEATS, Pair, other
from barpoint.rules.situation import MAX_CUBE, Situation
from barpoint.rules.variants import STANDARD, VARIANTS, Variant, VariantName
from barpoint.web.language import reader


def _opening(rules: Variant) -> str:
    return id_of(
        Situation(board=rules.start, dice=(3, 1), max_cube=MAX_CUBE if rules.cube == "on" else 1, variant=rules.game)
    )


_OPENING = _opening(STANDARD)


class Preview(NamedTuple):
    title: str
    facts: list[str]
    position_id: str = _OPENING
    prefers_logo: bool = False
    """Whether the club's logo, if it has one, is pictured in place of the position."""

    @property
    def description(self) -> str:
        return reader.get().separator.join(map(reader.get().say, self.facts))


def of_club(look: Look, *, has_engine: bool) -> Preview:
    line = tr("Play backgammon with a friend, a stranger or the computer.")
    if not has_engine:
        line = tr("Play backgammon with a friend or a stranger.")
    return Preview(look.name, [look.headline or line], prefers_logo=True)


def of_closed_club(look: Look) -> Preview:
    return Preview(look.name, [tr("This club is for members only. Log in.")], prefers_logo=True)


def of_table(table: TableView) -> Preview:
    host, position = _names(table).white, id_of(_situation(table))
    rules = VARIANTS[table.variant if table.free else table.terms.variant]
    is_backgammon = rules.game == STANDARD.game
    if table.free:
        facts: list[str] = [tr("A backgammon board with no referee, to play or study on.")]
        if not is_backgammon:
            facts = [rules.title, tr("A board with no referee, to play or study on.")]
        return Preview(tr("{name}'s free board", name=host), facts, position)
    if table.status == "waiting" and not table.seats.orange:
        invitation = tr("{name} invites you to play {game}", name=host, game=rules.title)
        if is_backgammon:
            invitation = tr("{name} invites you to play backgammon", name=host)
        return Preview(invitation, _terms(table), position)
    title = tr("{white} against {orange}", **_by_seat(_names(table)))
    if not table.seats.orange:
        title = tr("{name}'s table", name=host)
    return Preview(title, [*_progress(table), *_terms(table)], position)


def of_replay(table: TableView, *, reviewed: bool) -> Preview:
    return of_table(table)._replace(title=_study_title(_names(table), reviewed=reviewed))


def of_upload(match: MatchRecord) -> Preview:
    facts = [*_variant(match.variant), _length(match.length), trn("{count} game", "{count} games", len(match.games))]
    position = replayed_game(match, match.games[-1]).end.position_id if match.games else _OPENING
    return Preview(_study_title(match.players, reviewed=True), facts, position)


def of_position(situation: Situation) -> Preview:
    facts = _variant(situation.variant)
    if situation.length or situation.max_cube > 1 or not facts:
        facts.append(_length(situation.length))
    if situation.max_cube > 1:
        facts += _money_rules(jacoby=situation.jacoby, beavers=situation.beavers)
    if situation.length:
        names, score = _sides(), situation.score
        white, orange = (tr("{side} {points}", side=names[seat], points=score[seat]) for seat in SEATS)
        facts.append(tr("{white}, {orange}", white=white, orange=orange))
    if situation.crawford:
        facts.append(tr("Crawford game"))
    return Preview(_question(situation), facts, id_of(situation))


def of_shared(cover: Cover) -> Preview:
    """Return the preview of a shared collection or position: its question and first diagram, and never an answer."""
    if cover.single and cover.xgid:
        plain = of_position(situation_from(cover.xgid))
        facts = [cover.question] if cover.question else []
        return Preview(cover.name or plain.title, facts + [plain.title] * bool(cover.name) + plain.facts, cover.xgid)
    return Preview(cover.name, [trn("{count} position", "{count} positions", cover.size)], cover.xgid or _OPENING)


def of_season(season: SeasonView) -> Preview:
    if season.league:
        return Preview(
            season.name, [trn("{count} division", "{count} divisions", len(season.divisions))], prefers_logo=True
        )
    facts: list[str] = [trn("{count} event", "{count} events", len(season.events))]
    if len(leaders := [row for row in season.standings[:2] if row.rank == 1]) == 1:
        facts.append(tr("{name} is first", name=shown_name(leaders[0].name, bot=False)))
    return Preview(season.name, facts, prefers_logo=True)


def of_tournament(tournament: TournamentView) -> Preview:
    formats = {
        "knockout": tr("Knockout"),
        "double_elimination": tr("Double elimination"),
        "swiss": tr("Swiss"),
        "round_robin": tr("Round robin"),
    }
    players = trn("{count} player", "{count} players", tournament.entrant_count)
    terms = tournament.terms
    facts = [
        _standing(tournament),
        formats[tournament.format],
        *_variant(terms.variant),
        _length(terms.lengths[0] if terms.lengths else terms.length),
        players,
    ]
    return Preview(tournament.name, facts, _opening(VARIANTS[terms.variant]), prefers_logo=True)


def _standing(tournament: TournamentView) -> str:
    """Return a tournament's status or winner in words. It gives no start time, as the reader's time zone is unknown."""
    winners = [standing.entrant for standing in tournament.standings if standing.rank == 1 and standing.placed]
    if tournament.status == "finished" and len(winners) == 1:
        name = next(each.name for each in tournament.entrants if each.id == winners[0])
        return tr("{name} won the tournament", name=shown_name(name, bot=False))
    words = {"open": tr("Open for entries"), "running": tr("Running"), "cancelled": tr("Cancelled")}
    return words.get(tournament.status) or tr("Finished")


def _question(situation: Situation) -> str:
    name = _sides()[situation.turn]
    if situation.doubled:
        return tr("{name} doubles. Take or pass?", name=name)
    if situation.dice:
        return tr("{name} to play {dice}", name=name, dice="-".join(map(str, situation.dice)))
    return tr("{name} on roll", name=name)


def _sides() -> Pair[str]:
    """Return the names of the two colours. They are parameters, so that a page can put in its reader's own colours."""
    return Pair(tr("White"), tr("Orange"))


def _study_title(names: Pair[str], *, reviewed: bool) -> str:
    if reviewed:
        return tr("Review: {white} against {orange}", **_by_seat(names))
    return tr("Replay: {white} against {orange}", **_by_seat(names))


def _by_seat(names: Pair[str]) -> dict[str, str]:
    return {seat: shown_name(names[seat], bot=False) for seat in SEATS}


def _names(table: TableView) -> Pair[str]:
    white, orange = table.seats.white, table.seats.orange
    return Pair(_name(white) if white else tr("White"), _name(orange) if orange else tr("Orange"))


def _name(sitter: SeatView) -> str:
    return shown_name(sitter.name, bot=sitter.bot)


def _length(length: int) -> str:
    return tr("Match to {length}", length=length) if length else tr("Money play")


def _variant(name: VariantName) -> list[str]:
    return [] if name == STANDARD.name else [VARIANTS[name].title]


def _terms(table: TableView) -> list[str]:
    terms = table.terms
    facts = [*_variant(terms.variant), _length(terms.length) if terms.length else tr("Single game")]
    if VARIANTS[terms.variant].rotation and table.status == "playing":
        facts.insert(1, VARIANTS[table.variant].title)
    if table.wager:
        facts.append(tr("wager {wager}", wager=table.wager))
    if terms.rated:
        facts.append(tr("rated"))
    if table.cube:
        facts += _money_rules(jacoby=terms.jacoby, beavers=terms.beavers)
    return facts


def _money_rules(*, jacoby: bool, beavers: bool) -> list[str]:
    return [word for chosen, word in ((jacoby, tr("Jacoby")), (beavers, tr("beavers"))) if chosen]


def _progress(table: TableView) -> list[str]:
    score = [_score(table.match.score)] if table.match else []
    if result := table.result:
        winner = _names(table)[result.winner]
        if table.match:
            return [tr("{name} won the match", name=winner), *score]
        return [trn("{name} won {count} point", "{name} won {count} points", result.points, name=winner)]
    if table.status == "playing":
        return [tr("Playing now"), *score]
    return [tr("Cancelled") if table.status == "cancelled" else tr("About to start")]


def _score(score: Pair[int]) -> str:
    language = reader.get()
    return language.isolated(f"{language.figure(score.white)}–{language.figure(score.orange)}")


def _situation(table: TableView) -> Situation:
    """Return a table's position, with only as much as a picture shows."""
    rules = VARIANTS[table.variant]
    points = (dict(enumerate(table.board[seat], 1)) | dict.fromkeys(table.pinned[seat], PINNED) for seat in SEATS)
    board = Board(*(side_of(each, rules.checkers) for each in points))
    awaiting, cube = table.awaiting, table.cube
    turn = awaiting.seat if awaiting else table.free.turn if table.free else "white"
    doubled = awaiting is not None and awaiting.action == "take_or_pass"
    return Situation(
        board=board,
        turn=table.offer.turn if table.offer else other(turn) if doubled else turn,
        dice=table.dice,
        doubled=doubled,
        cube=cube.value if cube else 1,
        owner=cube.owner if cube else None,
        max_cube=MAX_CUBE if cube else 1,
        variant=rules.game,
    )
