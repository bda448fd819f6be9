"""The database's tables. Every change here needs a migration; a test compares the two.

Columns named `at` or `…_at` are wall-clock milliseconds; deadlines are club time (see `heartbeat`).
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData()

# SQLite numbers rows by itself only in a column of type INTEGER, which is 64 bits wide there.
_Serial = BigInteger().with_variant(Integer, "sqlite")


def _count(name: str) -> Column[int]:
    return Column(name, BigInteger, nullable=False, server_default="0")


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, unique=True),  # null once deleted, which frees the name
    Column("password_hash", Text),  # null for a guest or a member with no login; see also `NO_PASSWORD`
    Column("created_at", BigInteger, nullable=False),
    _count("tokens"),
    _count("held"),
    _count("topped_up_day"),
    Column("rating", Double, nullable=False),
    _count("experience"),
    _count("rivals"),  # different opponents at rated tables
    _flag("banned"),
    Column("preferences", Text, nullable=False, server_default="{}"),
    _flag("bot"),
    _count("notice_stamp"),  # grows when their notices change, so that nodes look again
    _flag("moderator"),
    _count("silenced_until"),  # on the wall clock
    _count("password_changes"),  # of identities too; tells a restore which are the newer
    # Set for players whose names became equal at an upgrade: the key that they share. Their own `name_key` is then a
    # `spelling_key`.
    Column("shared_key", Text, index=True),
    # When a guest was last seen. Pruning moves it on, and clears it once nothing is left to prune.
    Column("idle_since", BigInteger),
    _flag("member"),  # on the club's roster
    _flag("unclaimed"),  # a moderator made this record, and nobody can log in to it yet
    Column("first_rating", Double, nullable=False, server_default="1500"),  # these two are from before any result
    _count("first_experience"),
    Column("merged_into", Integer),  # the player who took over this record's results
    Index("players_on_roster", "member", "name_key"),
    Index("guests_by_idleness", "idle_since", **_where("password_hash IS NULL")),
    CheckConstraint("tokens >= 0 AND held >= 0", name="no_debt"),
    Index("players_by_rating", "rating"),
)

pool_ratings = Table(
    "pool_ratings",  # for those with a rated result in the pool; backgammon's are in `players`
    metadata,
    Column("player", ForeignKey("players.id"), primary_key=True),
    Column("pool", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    _count("experience"),
    _count("rivals"),
    Index("pool_ratings_by_rating", "pool", "rating"),
)

former_names = Table(
    "former_names",  # what a member was called before a renaming or a merge
    metadata,
    Column("name_key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),
)

logins = Table(
    "logins",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),
    Column("at", BigInteger, nullable=False),
    _count("used_at"),
    Column("ends_with", Text),  # on a former guest's login: the hash of the login that it ends with
    Column("key_id", Text),  # these two are set when the login is an API key
    Column("key_name", Text),
    Column("ticket_hash", Text, index=True),  # these two hand a guest over to a home-screen app
    Column("ticket_until", BigInteger),
)

identities = Table(
    "identities",  # who a player is at an OpenID Connect provider
    metadata,
    Column("issuer", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False),
    Index("identities_by_player", "player", "issuer", unique=True),
)

login_links = Table(
    "login_links",  # the host's one-time links
    metadata,
    Column("player", ForeignKey("players.id"), primary_key=True, autoincrement=False),
    Column("token_hash", Text, nullable=False, unique=True),
    Column("expires_at", BigInteger, nullable=False),
)

ignored = Table(
    "ignored",
    metadata,
    Column("player", ForeignKey("players.id"), primary_key=True),
    Column("other", ForeignKey("players.id"), primary_key=True),
    Column("how", Text, nullable=False),
    Index("ignored_by_other", "other"),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
    _count("stamp"),  # grows with each change that seq does not count: chat, presence, names, a rematch
    Column("deadline", BigInteger),
    Column("computer_due", BigInteger),  # from then on any node may move for the computer
    # Copies from the snapshot, to search by. The computer's id is negative, so seats have no foreign key.
    Column("kind", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("white", Integer, nullable=False),
    Column("orange", Integer),
    Column("invited", Integer),
    _flag("public"),
    _flag("seeking"),
    _flag("rated"),
    _flag("slow"),
    _flag("arranged"),
    Column("opened_at", BigInteger, nullable=False),
    Column("started_at", BigInteger),
    Column("rematch", Text),
    Column("rematch_by", Integer),
    _flag("host_left"),  # the host of a "Play now" table has closed its page at least once
    _flag("hinted"),  # its player had the engine's help
    Column("format", Integer, nullable=False),
    Column("snapshot", LargeBinary, nullable=False),
    Index("tables_by_deadline", "deadline", **_where("deadline IS NOT NULL")),
    Index("tables_by_computer_due", "computer_due", **_where("computer_due IS NOT NULL")),
    Index("tables_by_status", "status", "public", "opened_at"),
    Index("tables_by_pace", "status", "slow", "public", "opened_at"),
    Index("tables_by_white", "white", "status"),
    Index("tables_by_orange", "orange", "status"),
    Index("tables_by_invited", "invited", "status"),
    Index(
        "tables_by_rated_pair",
        "white",
        "orange",
        "started_at",
        sqlite_where=text("rated = 1"),  # SQLite uses it only for a query that is worded the same
        postgresql_where=text("rated"),
    ),
    Index("tables_by_rematch", "rematch", **_where("rematch IS NOT NULL")),
)

changes = Table(
    "changes",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("format", Integer, nullable=False),
    Column("events", LargeBinary, nullable=False),
    Column("command", Text),  # see `tables.command_key`
    sqlite_with_rowid=False,
)

ledger = Table(
    "ledger",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("reason", Text, nullable=False),
    Column("table_id", Text),
    Column("player", ForeignKey("players.id")),  # null is the club's bank
    Column("pocket", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("tournament", Text),
    Index("ledger_by_player", "player", "id"),
    Index("ledger_by_tournament", "tournament", **_where("tournament IS NOT NULL")),
)

results = Table(
    "results",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("table_id", ForeignKey("tables.id")),
    Column("player", ForeignKey("players.id"), nullable=False),
    Column("seat", Text, nullable=False),
    Column("opponent", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("kind", Text, nullable=False),
    Column("how", Text, nullable=False),
    _count("points"),
    _count("length"),
    _count("tokens"),
    Column("rating", Double),  # after the match; null when unrated
    Column("rating_change", Double),
    Column("pr", Double),
    _count("decisions"),  # how many the PR is based on
    _count("doubles"),
    *(_count(f"face_{face}") for face in range(1, 7)),
    Column("tournament", Text),  # with no table, these two or `casual` say where it is from
    Column("pairing", Integer),
    Column("casual", BigInteger),
    Column("pool", Text, nullable=False, server_default="backgammon"),
    Column("experience", BigInteger),  # before the match; null when unrated
    Index("results_once", "table_id", "player", unique=True),
    Index("results_by_pairing", "tournament", "pairing", "seat", unique=True, **_where("tournament IS NOT NULL")),
    Index("results_by_date", "player", "at", "id"),
    # With these three, a profile reads only the rows that it shows, however many its player has.
    Index("results_against", "player", "opponent", "won"),
    Index("results_reviewed", "player", "id", **_where("pr IS NOT NULL")),
    Index("results_totals", "player", "won", "kind", "length", "doubles", *(f"face_{face}" for face in range(1, 7))),
)

casual_matches = Table(
    "casual_matches",  # those that wait to be confirmed
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),  # who recorded it
    Column("opponent", ForeignKey("players.id"), nullable=False, index=True),
    Column("won", Boolean, nullable=False),
    Column("length", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("variant", Text, nullable=False, server_default="standard"),
    sqlite_autoincrement=True,  # its results keep its id, so none may be reused
)

chat = Table(
    "chat",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("table_id", ForeignKey("tables.id"), nullable=False),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),
    Column("seat", Text),  # null for a spectator
    Column("at", BigInteger, nullable=False),
    Column("text", Text, nullable=False),
    Index("chat_by_table", "table_id", "id"),
    # Deleting an account deletes its messages, and pages must never see an id twice.
    sqlite_autoincrement=True,
)

visits = Table(
    "visits",
    metadata,
    Column("player", ForeignKey("players.id"), primary_key=True),
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    _count("seq"),
    _count("chat"),
)

seat_names = Table(
    "seat_names",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),  # whose device it was
    Column("white", Text, nullable=False),
    Column("orange", Text, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", Text, primary_key=True),
    Column("table_id", ForeignKey("tables.id"), unique=True),
    Column("player", ForeignKey("players.id"), index=True),  # who asked; null for an automatic review
    Column("at", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    _count("done"),
    _count("total"),
    Column("failure", Text),
    Column("white_name", Text),  # these three are an upload's; a table has its own
    Column("orange_name", Text),
    Column("record", LargeBinary),
    Column("result", LargeBinary),
    Column("performances", LargeBinary),  # the small part of the result that a table's page shows
    _flag("backlog"),  # it was uploaded to the library in bulk, and nobody is waiting for it
    Column("opened_at", BigInteger),  # when someone last looked at a pending upload
    Index("reviews_by_status", "status", "at"),
)


def _sums() -> list[Column[Any]]:
    losses = (Column(name, Double, nullable=False, server_default="0") for name in ("loss", "squares"))
    return [_count("decisions"), *losses]


library = Table(
    "library",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False),
    Column("review_id", ForeignKey("reviews.id", ondelete="CASCADE"), index=True),
    Column("table_id", ForeignKey("tables.id"), index=True),
    Column("seat", Text),  # the player's seat; in an upload, found by their aliases
    Column("at", BigInteger, nullable=False),
    Column("played_at", BigInteger, nullable=False),
    Column("fingerprint", Text),
    _flag("stale"),  # a migration added the entry, and its review has yet to be summed
    _count("length"),
    _count("size"),  # the bytes of an upload's record
    Column("variant", Text, nullable=False, server_default="standard"),  # as in its match record
    *_sums(),
    Index("library_by_player", "player", "id"),
    Index("library_by_fingerprint", "player", "fingerprint"),
)

review_sums = Table(
    "review_sums",
    metadata,
    Column("review_id", ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    *(Column(name, Text, primary_key=True) for name in ("seat", "kind", "position_type")),
    *_sums(),
    _count("mistakes"),
    sqlite_with_rowid=False,
)

mistakes = Table(
    "mistakes",
    metadata,
    Column("review_id", ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("game", Integer, primary_key=True),
    Column("move", Integer, primary_key=True),
    Column("kind", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("position_type", "xgid", "played", "best")),
    Column("loss", Double, nullable=False),
    Index("mistakes_by_xgid", "xgid"),
    sqlite_with_rowid=False,
)

study_settings = Table(
    "study_settings",
    metadata,
    Column("player", ForeignKey("players.id"), primary_key=True),
    Column("aliases", Text, nullable=False),  # a JSON list
    _flag("shared"),  # whether others may see their insights
)

rollouts = Table(
    "rollouts",
    metadata,
    Column("id", _Serial, primary_key=True),  # used only for paging
    Column("code", Text, nullable=False, unique=True),  # the public id, used everywhere else
    Column("player", ForeignKey("players.id"), nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("xgid", Text, nullable=False),  # these two are copies from the tally, to search by
    _count("done"),
    _count("total"),
    Column("failure", Text),
    Column("tally", LargeBinary, nullable=False),
    Index("rollouts_by_player", "player", "id"),
)

drills = Table(
    "drills",
    metadata,
    Column("player", ForeignKey("players.id"), primary_key=True),
    Column("xgid", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("position_type", Text, nullable=False),
    _flag("removed"),  # keeps a mistake from becoming a drill again
    _count("due_at"),
    _count("answers"),
    Column("card", Text),
    Column("solution", LargeBinary),
    Column("deck", Text),  # see `drills.Deck`
    Index("drills_by_due", "player", "removed", "due_at"),
)

notes = Table(
    "notes",
    metadata,
    Column("id", _Serial, primary_key=True),  # used only for paging
    Column("player", ForeignKey("players.id"), nullable=False),
    Column("xgid", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("position_key", Text, nullable=False),  # see `notes.position_key`
    Column("search_key", Text, nullable=False),
    Column("source", Text),
    Column("at", BigInteger, nullable=False),
    Index("notes_by_position", "player", "position_key", unique=True),
)

collections = Table(
    "collections",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    _flag("single"),  # one position, shared by itself
    Column("link", Text, unique=True),  # null while it is private
    _flag("taken_down"),  # by a moderator
    Column("changed_at", BigInteger, nullable=False),
)

collected = Table(
    "collected",
    metadata,
    Column("collection", ForeignKey("collections.id"), primary_key=True),
    Column("xgid", Text, primary_key=True),
    Column("place", Integer, nullable=False),
    _flag("has_decision"),
    Column("title", Text, nullable=False),
    Column("question", Text, nullable=False),
    Column("explanation", Text, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", _Serial, primary_key=True),  # used only for paging
    Column("code", Text, nullable=False, unique=True),  # the public id, used everywhere else
    Column("seq", Integer, nullable=False),
    Column("director", ForeignKey("players.id"), nullable=False, index=True),
    Column("status", Text, nullable=False),
    Column("due_at", BigInteger, index=True),  # see `life_cycle.due_at`
    Column("format", Integer, nullable=False),
    Column("snapshot", LargeBinary, nullable=False),
    Column("name", Text, nullable=False, server_default=""),
    Column("season", Text, index=True),
    Column("official_date", BigInteger),  # null unless it is official
    Index("tournaments_by_status", "status", "id"),
)

seasons = Table(
    "seasons",
    metadata,
    Column("id", _Serial, primary_key=True),  # used only for paging
    Column("code", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    _flag("closed"),
    Column("previous", Text, unique=True),  # the season of a league that this one follows
    Column("format", Integer, nullable=False),
    Column("terms", LargeBinary, nullable=False),
)

tournament_changes = Table(
    "tournament_changes",
    metadata,
    Column("tournament", ForeignKey("tournaments.code"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("format", Integer, nullable=False),
    Column("events", LargeBinary, nullable=False),
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament", ForeignKey("tournaments.code"), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("player", ForeignKey("players.id"), index=True),
    Column("name", Text),  # of someone with no account
    Column("rank", Integer),  # these three are set once it has finished
    _flag("withdrawn"),
    _flag("won_consolation"),
    _count("wins"),  # these two are set only for a season's finished event
    _count("length_won"),
    _flag("newcomer"),  # this entry made the member's record
)

name_holders = Table(
    "name_holders",  # whose phone speaks for an entrant with no account
    metadata,
    Column("tournament", ForeignKey("tournaments.code"), primary_key=True),
    Column("entrant", Integer, primary_key=True, autoincrement=False),
    Column("player", ForeignKey("players.id"), nullable=False),
    Index("name_holders_once", "player", "tournament", unique=True),
)

verdicts = Table(
    "verdicts",  # the ruling that stands on a tournament's table, which may have ended otherwise
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("winner", Text, nullable=False),
    Column("reason", Text),
    _flag("by_moderator"),
)

recordings = Table(
    "recordings",  # drafts of matches from a real board
    metadata,
    Column("id", Text, primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),
    Column("seq", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("draft", LargeBinary, nullable=False),
)

pairing_records = Table(
    "pairing_records",  # the recorded match that a pairing at the board links to
    metadata,
    Column("tournament", ForeignKey("tournaments.code"), primary_key=True),
    Column("pairing", Integer, primary_key=True, autoincrement=False),
    Column("white_entrant", Integer, nullable=False),  # a swap or a correction can change a pairing's entrants
    Column("orange_entrant", Integer, nullable=False),
    Column("review_id", ForeignKey("reviews.id", ondelete="CASCADE"), nullable=False, index=True),
)

tournament_announcements = Table(
    "tournament_announcements",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("tournament", ForeignKey("tournaments.code"), nullable=False, index=True),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),
    Column("at", BigInteger, nullable=False),
    Column("text", Text, nullable=False),
    sqlite_autoincrement=True,  # notices are keyed by an announcement's id, so none may be reused
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("lane", Text, nullable=False),
    _count("turn"),  # a kind's jobs run in this order; of a scheduled kind, the club time at which it is due
    Column("node", Text),  # the node that has claimed it
    _count("failures"),
    Column("retry", BigInteger),  # after a failure, the club time before which it waits
    Column("payload", LargeBinary, nullable=False),
    Index("outbox_by_turn", "kind", "turn", "id"),
    Index("outbox_by_lane", "kind", "lane", "turn"),
    # A job that has run twice is removed twice, so its id must never pass to another.
    sqlite_autoincrement=True,
)

notices = Table(
    "notices",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("key", Text, nullable=False),  # names its occasion, so that a job which runs twice writes it once
    Column("at", BigInteger, nullable=False),
    Column("table_id", Text),
    _count("seq"),  # of the table's change that caused it
    Column("tournament", Text),
    Column("opponent", Integer),
    Column("won", Boolean),
    _flag("read"),
    Column("rank", Integer),  # with the prize, at a tournament's end
    Column("prize", BigInteger),
    Index("notices_once", "player", "kind", "key", unique=True),
    Index("notices_by_player", "player", "id"),
    Index("notices_by_table", "table_id", "read"),
    Index("notices_by_age", "at"),
    sqlite_autoincrement=True,
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),
    Column("login", ForeignKey("logins.token_hash", ondelete="CASCADE"), nullable=False, index=True),
    Column("endpoint", Text, nullable=False, unique=True),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("contact", Text, nullable=False),  # the club's address, for the push service
    Column("at", BigInteger, nullable=False),
    Column("rests_until", BigInteger),  # the club time until which its service asked to be left alone
    sqlite_autoincrement=True,
)

push_key = Table(
    "push_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private", LargeBinary, nullable=False),
)

clock = Table(
    "clock",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _count("wall_ms"),
    _count("club_ms"),
    _count("revocations"),  # grows when logins end, so that nodes look again at their open sockets
)

nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    _count("seen_ms"),
)

presence = Table(
    "presence",
    metadata,
    Column("place", Text, primary_key=True),  # a table's id, or "lobby"
    Column("player", Integer, primary_key=True, autoincrement=False),  # 0 stands for all anonymous visitors
    Column("node", Text, primary_key=True),
    _count("sockets"),
    Index("presence_by_player", "player"),
)

acts = Table(
    "acts",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("moderator", ForeignKey("players.id")),  # null is the host, at the command line
    Column("kind", Text, nullable=False),
    Column("player", ForeignKey("players.id"), index=True),
    Column("reason", Text, nullable=False),
    Column("amount", BigInteger),
    Column("detail", Text),
    Column("earlier", Text),
    Column("tournament", Text),
    Column("entrant", Text),  # the name of someone with no account
)

links = Table(
    "links",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("token_hash", Text, nullable=False, unique=True),
    Column("player", ForeignKey("players.id")),  # whose password it resets; null if it admits someone
    Column("moderator", ForeignKey("players.id"), nullable=False),
    Column("reason", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    # A link is deleted by its id when it is used, so an id must never be given twice.
    sqlite_autoincrement=True,
)

claim_links = Table(
    "claim_links",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),  # the member with no login
    Column("moderator", ForeignKey("players.id"), nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

reports = Table(
    "reports",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("at", BigInteger, nullable=False, index=True),
    Column("reporter", ForeignKey("players.id"), nullable=False, index=True),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),
    Column("name", Text),  # the player's, at the time
    Column("reason", Text, nullable=False),
    Column("table_id", ForeignKey("tables.id")),
    Column("message", BigInteger),
    Column("talk", LargeBinary, nullable=False),
    Column("closed_by", ForeignKey("acts.id")),
    Column("link", Text),  # of a shared collection
    Column("quoted", Text),  # its words, at the time
    sqlite_autoincrement=True,
)

embeds = Table("embeds", metadata, Column("page", Text, primary_key=True))  # such as /seasons/x7

club_texts = Table(
    "club_texts",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("expires_at", BigInteger),
)

# One row. What the club has not chosen is empty.
look = Table(
    "look",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("headline", Text, nullable=False),
    Column("accent", Text, nullable=False),
    Column("logo", Text, nullable=False),  # a fingerprint of logo_files
    Column("logo_width", Integer, nullable=False),
    Column("withheld_games", Text, nullable=False, server_default=""),
)

logo_files = Table(
    "logo_files",
    metadata,
    Column("name", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

setup_links = Table(
    "setup_links",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("expires_at", BigInteger, nullable=False),
)
