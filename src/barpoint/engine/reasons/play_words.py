"""The sentence for each fact about two plays."""

from barpoint.engine.reasons.play_facts import Fact
from barpoint.messages import Phrase, tr, trn
from barpoint.rules.facts import HOME


def sentence_for(fact: Fact, played: str, best: str) -> Phrase:  # noqa: C901 (a flat list, one case for each sentence)
    """Put a fact into words. `best` may be "the best play", so it is always a subject, in mid-sentence."""
    count = fact.figures.get("count", 0)
    words = {name: figure for name, figure in fact.figures.items() if name != "count"} | {
        "played": played,
        "best": best,
    }
    none = fact.figures.get("other") == 0
    match fact.kind:
        case "hit" if count <= len(HOME):
            return tr(
                "{played} misses a hit: {best} puts the opponent on the bar, so they must enter before making any "
                "other move.",
                **words,
            )
        case "hit":
            return trn(
                "{played} misses a hit: {best} puts the opponent on the bar, and sets them back {count} pip.",
                "{played} misses a hit: {best} puts the opponent on the bar, and sets them back {count} pips.",
                count,
                **words,
            )
        case "more_hits":
            return trn(
                "{played} hits {count} checker, where {best} hits {other}.",
                "{played} hits {count} checkers, where {best} hits {other}.",
                count,
                **words,
            )
        case "better_hit":
            return trn(
                "{played} sets the opponent back {count} pip, where {best} sets them back {other}.",
                "{played} sets the opponent back {count} pips, where {best} sets them back {other}.",
                count,
                **words,
            )
        case "shots" if none:
            return trn(
                "{played} leaves {count} shot (rolls out of 36 that can hit you), where {best} leaves none.",
                "{played} leaves {count} shots (rolls out of 36 that can hit you), where {best} leaves none.",
                count,
                **words,
            )
        case "shots":
            return trn(
                "{played} leaves {count} shot (rolls out of 36 that can hit you), where {best} leaves {other}.",
                "{played} leaves {count} shots (rolls out of 36 that can hit you), where {best} leaves {other}.",
                count,
                **words,
            )
        case "loose_hit" if none:
            return trn(
                "The hit is not worth the risk: after {played}, {count} roll out of 36 can hit you back, where "
                "{best} leaves no shot.",
                "The hit is not worth the risk: after {played}, {count} rolls out of 36 can hit you back, where "
                "{best} leaves no shot.",
                count,
                **words,
            )
        case "loose_hit":
            return trn(
                "The hit is not worth the risk: after {played}, {count} roll out of 36 can hit you back, where "
                "{best} allows {other}.",
                "The hit is not worth the risk: after {played}, {count} rolls out of 36 can hit you back, where "
                "{best} allows {other}.",
                count,
                **words,
            )
        case "costly_blot":
            return trn(
                "{played} risks too much: a hit could set you back {count} pip, where {best} risks {other} at most.",
                "{played} risks too much: a hit could set you back {count} pips, where {best} risks {other} at most.",
                count,
                **words,
            )
        case "blots" if none:
            return trn(
                "{played} leaves {count} lone checker open to attack, where {best} leaves none, so you lose more "
                "gammons.",
                "{played} leaves {count} lone checkers open to attack, where {best} leaves none, so you lose more "
                "gammons.",
                count,
                **words,
            )
        case "blots":
            return trn(
                "{played} leaves {count} lone checker open to attack, where {best} leaves {other}, so you lose more "
                "gammons.",
                "{played} leaves {count} lone checkers open to attack, where {best} leaves {other}, so you lose "
                "more gammons.",
                count,
                **words,
            )
        case "anchor_lost":
            return tr(
                "{played} gives up your anchor on the {point}-point, a safe place in the opponent's home, where "
                "{best} keeps it.",
                **words,
            )
        case "anchor_made":
            return tr(
                "{played} leaves you without an anchor, a safe place in the opponent's home, where {best} makes one "
                "on the {point}-point.",
                **words,
            )
        case "better_anchor":
            return tr(
                "{played} leaves your anchor on the {source}-point, where {best} makes one on the {point}-point, "
                "which is harder to block.",
                **words,
            )
        case "point_made":
            return tr(
                "{played} misses the chance to make your {point}-point: {best} holds it, so the opponent cannot "
                "land there.",
                **words,
            )
        case "better_point":
            return tr(
                "{played} makes your {source}-point, but {best} makes your {point}-point, which is worth more here.",
                **words,
            )
        case "point_lost" if fact.figures["point"] in HOME:
            return tr(
                "{played} opens your {point}-point, where {best} keeps it closed to any checker that you hit.", **words
            )
        case "point_lost":
            return tr("{played} gives up your {point}-point, a safe place to land, where {best} keeps it.", **words)
        case "point_kept":
            return tr("{played} opens your {point}-point to the opponent, where {best} keeps it closed.", **words)
        case "pin":
            return tr("{played} misses a pin: {best} traps the opposing checker on your {point}-point.", **words)
        case "mother":
            return tr("{played} misses a double win, which {best} takes at once with the mother pinned.", **words)
        case "lone_mother":
            return tr(
                "{played} leaves your mother alone, where a pin can cost a double game, but {best} does not.",
                **words,
            )
        case "release":
            return tr("{played} frees the checker on your {point}-point, where {best} keeps it pinned.", **words)
        case "pin_shots":
            return tr(
                "Rolls out of 36 that can pin you: {count} after {played}, where {best} leaves {other}.",
                count=count,
                **words,
            )
        case "blocking":
            return tr(
                "Rolls out of 36 that the opponent cannot play in full: {count} after {played}, where {best} blocks "
                "{other}.",
                count=count,
                **words,
            )
        case "blocked":
            return tr(
                "Rolls out of 36 that you could not play in full: {count} after {played}, where {best} leaves {other}.",
                count=count,
                **words,
            )
        case "prime":
            return trn(
                "{played} blocks less well: {best} gives you {count} point in a row, a prime that the opponent must "
                "get past.",
                "{played} blocks less well: {best} gives you {count} points in a row, a prime that the opponent "
                "must get past.",
                count,
                **words,
            )
        case "run":
            return trn(
                "You lead the race by {count} pip after this roll, so run: {best} does, where {played} stays behind.",
                "You lead the race by {count} pips after this roll, so run: {best} does, where {played} stays behind.",
                count,
                **words,
            )
        case "escape":
            return tr(
                "{played} leaves a back checker in the opponent's home, where {best} gets it out while it can.", **words
            )
        case "stay":
            return trn(
                "You trail the race by {count} pip after this roll, so wait for a shot: {played} runs, where {best} "
                "stays back.",
                "You trail the race by {count} pips after this roll, so wait for a shot: {played} runs, where "
                "{best} stays back.",
                count,
                **words,
            )
        case "contact":
            return trn(
                "You trail the race by {count} pip after this roll, and {played} gives up every chance to hit, "
                "where {best} keeps one.",
                "You trail the race by {count} pips after this roll, and {played} gives up every chance to hit, "
                "where {best} keeps one.",
                count,
                **words,
            )
        case "split":
            return tr(
                "{played} leaves your back checkers on one point, where {best} splits them, to help them make a "
                "better anchor or escape.",
                **words,
            )
        case "advance":
            return tr(
                "{played} stays too far back: {best} steps up to the {point}-point, to anchor there or escape.", **words
            )
        case "exposed":
            return trn(
                "{played} leaves a lone checker on the {point}-point with {count} opposing checker within one die "
                "of it, where {best} stays further back.",
                "{played} leaves a lone checker on the {point}-point with {count} opposing checkers within one die "
                "of it, where {best} stays further back.",
                count,
                **words,
            )
        case "clear":
            return tr(
                "Clear your points from the rear: {best} empties your {point}-point safely now, where {played} "
                "leaves that for later.",
                **words,
            )
        case "stack":
            return trn(
                "{played} leaves {count} checker stacked on your {point}-point, where {best} leaves {other} and "
                "puts more to work.",
                "{played} leaves {count} checkers stacked on your {point}-point, where {best} leaves {other} and "
                "puts more to work.",
                count,
                **words,
            )
        case "deep":
            return tr(
                "{played} buries a checker on your {point}-point, where it can do little more, but {best} keeps it "
                "in play.",
                **words,
            )
        case "slot":
            return tr(
                "{played} leaves your {point}-point empty, where {best} starts it with one checker, to cover next "
                "turn.",
                **words,
            )
        case "builders" if not count:
            return tr(
                "{played} leaves no spare checker within one die of your {point}-point, where {best} has some ready "
                "to make it.",
                **words,
            )
        case "builders":
            return trn(
                "{played} has spare checkers on {count} point within one die of your {point}-point, where {best} "
                "has them on {other}: more ways to make it.",
                "{played} has spare checkers on {count} points within one die of your {point}-point, where {best} "
                "has them on {other}: more ways to make it.",
                count,
                **words,
            )
        case "off" if none:
            return tr("{played} bears off no checker, where {best} bears off {count}.", count=count, **words)
        case "off":
            return tr(
                "{played} bears off too few checkers: {other}, where {best} bears off {count}.", count=count, **words
            )
        case "home" if none:
            return trn(
                "{played} leaves {count} checker still to come home, where {best} brings all of them in.",
                "{played} leaves {count} checkers still to come home, where {best} brings all of them in.",
                count,
                **words,
            )
        case "home":
            return trn(
                "{played} leaves {count} checker still to come home, where {best} leaves {other}.",
                "{played} leaves {count} checkers still to come home, where {best} leaves {other}.",
                count,
                **words,
            )
        case "crossovers":
            return trn(
                "{played} leaves {count} crossover (moves into the next quarter of the board) before you are home, "
                "where {best} leaves {other}.",
                "{played} leaves {count} crossovers (moves into the next quarter of the board) before you are home, "
                "where {best} leaves {other}.",
                count,
                **words,
            )
        case "wastage" if none:
            return trn(
                "{played} spends {count} pip inside your home board while checkers are still outside, where {best} "
                "spends none.",
                "{played} spends {count} pips inside your home board while checkers are still outside, where {best} "
                "spends none.",
                count,
                **words,
            )
        case "wastage":
            return trn(
                "{played} spends {count} pip inside your home board while checkers are still outside, where {best} "
                "spends {other}.",
                "{played} spends {count} pips inside your home board while checkers are still outside, where {best} "
                "spends {other}.",
                count,
                **words,
            )
        case "gaps":
            return tr(
                "{played} leaves more gaps in your home board than {best} does, and a die that falls on a gap bears "
                "nothing off.",
                **words,
            )
