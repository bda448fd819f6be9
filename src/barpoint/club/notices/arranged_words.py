"""The sentences of the notices about arranged matches. They give no times, since a reader's time zone is not known."""

from barpoint.club.names import shown_name
from barpoint.messages import Phrase, tr
from barpoint.store.notices import StoredNotice


def to_arrange(notice: StoredNotice) -> Phrase:
    return tr("You have matches to arrange in {tournament}.", tournament=notice.title)


def proposed(notice: StoredNotice) -> Phrase:
    return tr("{name} proposes a time for your match in {tournament}.", name=_name(notice), tournament=notice.title)


def agreed(notice: StoredNotice) -> Phrase:
    return tr("{name} has accepted your time for {tournament}.", name=_name(notice), tournament=notice.title)


def declined(notice: StoredNotice) -> Phrase:
    return tr(
        "{name} cannot make the time for your match in {tournament}.", name=_name(notice), tournament=notice.title
    )


def near(notice: StoredNotice) -> Phrase:
    return tr("It is nearly time for your match in {tournament}.", tournament=notice.title)


def come(notice: StoredNotice) -> Phrase:
    return tr("It is time for your match in {tournament}.", tournament=notice.title)


def opponent_waiting(notice: StoredNotice) -> Phrase:
    return tr("{name} is ready to play you now in {tournament}.", name=_name(notice), tournament=notice.title)


def date_near(notice: StoredNotice) -> Phrase:
    return tr("Time is running out for a match of yours in {tournament}.", tournament=notice.title)


def date_moved(notice: StoredNotice) -> Phrase:
    return tr("You have more time to play in {tournament}.", tournament=notice.title)


def overdue(notice: StoredNotice) -> Phrase:
    return tr("A match in {tournament} is past its date. In a week both its players lose.", tournament=notice.title)


def _name(notice: StoredNotice) -> str:
    return shown_name(notice.opponent.name, bot=notice.opponent.bot) if notice.opponent else tr("Your opponent")
