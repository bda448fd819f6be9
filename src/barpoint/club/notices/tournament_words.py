"""The sentences of the notices that name a tournament."""

from barpoint.messages import Phrase, tr, trn
from barpoint.store.notices import Kept


def entered(kept: Kept) -> Phrase:
    return tr("You have been entered in {tournament}.", tournament=kept.title)


def board_match(kept: Kept) -> Phrase:
    return tr("You have a match to play in {tournament}.", tournament=kept.title)


def reported(kept: Kept) -> Phrase:
    return tr("Your opponent in {tournament} has reported the result. Please confirm it.", tournament=kept.title)


def walkover(kept: Kept) -> Phrase:
    if kept.won:
        return tr("You won a match in {tournament} by walkover.", tournament=kept.title)
    return tr("You lost a match in {tournament} by walkover.", tournament=kept.title)


def withdrawn(kept: Kept) -> Phrase:
    return tr("You have been withdrawn from {tournament}.", tournament=kept.title)


def corrected(kept: Kept) -> Phrase:
    if kept.won is None:
        return tr("Your matches in {tournament} have changed.", tournament=kept.title)
    if kept.won:
        return tr("A result in {tournament} was corrected: you won.", tournament=kept.title)
    return tr("A result in {tournament} was corrected: you lost.", tournament=kept.title)


def cancelled(kept: Kept) -> Phrase:
    return tr("{tournament} was cancelled.", tournament=kept.title)


def finished(kept: Kept) -> Phrase:
    if not kept.rank:
        return tr("{tournament} has finished.", tournament=kept.title)
    if not kept.prize:
        return tr("{tournament} has finished. Your rank is {rank}.", tournament=kept.title, rank=kept.rank)
    return trn(
        "{tournament} has finished. Your rank is {rank}, and your prize is {count} token.",
        "{tournament} has finished. Your rank is {rank}, and your prize is {count} tokens.",
        kept.prize,
        tournament=kept.title,
        rank=kept.rank,
    )
