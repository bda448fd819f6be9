"""The sentences of the notices that name a tournament."""

from barpoint.messages import Phrase, tr, trn
from barpoint.store.notices import StoredNotice


def entered(notice: StoredNotice) -> Phrase:
    return tr("You have been entered in {tournament}.", tournament=notice.title)


def invited(notice: StoredNotice) -> Phrase:
    return tr("You are invited to enter {tournament}.", tournament=notice.title)


def board_match(notice: StoredNotice) -> Phrase:
    return tr("You have a match to play in {tournament}.", tournament=notice.title)


def reported(notice: StoredNotice) -> Phrase:
    return tr("Your opponent in {tournament} has reported the result. Please confirm it.", tournament=notice.title)


def walkover(notice: StoredNotice) -> Phrase:
    if notice.won:
        return tr("You won a match in {tournament} by walkover.", tournament=notice.title)
    return tr("You lost a match in {tournament} by walkover.", tournament=notice.title)


def withdrawn(notice: StoredNotice) -> Phrase:
    return tr("You have been withdrawn from {tournament}.", tournament=notice.title)


def corrected(notice: StoredNotice) -> Phrase:
    if notice.won is None:
        return tr("Your matches in {tournament} have changed.", tournament=notice.title)
    if notice.won:
        return tr("A result in {tournament} was corrected: you won.", tournament=notice.title)
    return tr("A result in {tournament} was corrected: you lost.", tournament=notice.title)


def cancelled(notice: StoredNotice) -> Phrase:
    return tr("{tournament} was cancelled.", tournament=notice.title)


def finished(notice: StoredNotice) -> Phrase:
    if not notice.rank:
        return tr("{tournament} has finished.", tournament=notice.title)
    if not notice.prize:
        return tr("{tournament} has finished. Your rank is {rank}.", tournament=notice.title, rank=notice.rank)
    return trn(
        "{tournament} has finished. Your rank is {rank}, and your prize is {count} token.",
        "{tournament} has finished. Your rank is {rank}, and your prize is {count} tokens.",
        notice.prize,
        tournament=notice.title,
        rank=notice.rank,
    )
