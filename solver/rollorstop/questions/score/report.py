"""The review of a scoresheet in the common formats."""

from collections.abc import Iterator

from rollorstop.game.rules import scoring_of, turn_of
from rollorstop.questions.score.answer import Review
from rollorstop.questions.score.mistakes import Mistake
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.words import game_words, length_words, start_words
from rollorstop.text import counted, listing

TOP = {"wins": "Most points", "totals": "Highest total"}


def blocks(review: Review, show: NumberFormat) -> Iterator[Block]:
    """Yield who is ahead, the mistakes, and any shares of the match."""
    yield Heading("Who won?" if review.over else "Who leads?")
    yield _outcome_words(review)
    yield Table(["Player", "Points", "Total"], [[p.name, str(p.points), str(p.total)] for p in review.players])
    if review.rules.hit_bonus:
        yield "Points and totals include the bonus."
    if any(turn_of(review.rules).choices):
        yield f"The sheet shows {counted(review.decisions, 'decision')} and {counted(len(review.mistakes), 'mistake')}."
    else:
        yield "These rules leave nothing to decide."
    if worst := review.worst:
        yield from _mistakes(review, worst, show)
    if review.hides_decisions:
        yield "A bare total or OUT can hide decisions. To have them checked, write the throws, such as 5+3."
    if review.shares:
        yield "Each player's share of the match: the chance to win it, if all watch the score from there."
        by_round = enumerate((review.opening_shares, *review.shares))
        rows = [[str(round or "start"), *map(show.chance, shares)] for round, shares in by_round]
        yield Table(["After round", *(player.name for player in review.players)], rows)
    yield f"{review.reading} {_review_rules_words(review)}"


def _outcome_words(review: Review) -> str:
    """Return who is top under both scorings, as a family may use either; or under the one that is known to count."""
    scorings = [review.rules.scoring] if review.first_to or review.states_rules else TOP
    top = " ".join(f"{TOP[scoring]}: {listing(review.winners[scoring])}." for scoring in scorings)
    return top if review.over else f"The match is not over after {counted(review.rounds, 'round')}. {top}"


def _review_rules_words(review: Review) -> str:
    """Return the rules, the length of the match, and the order of play."""
    start = "the order of play is as the lines give it" if review.own_order else start_words(review.rotate)
    rounds = review.match_rounds if review.first_to else review.match_rounds or review.rounds
    return f"{game_words(review.rules)} {length_words(rounds, review.first_to)}; {start}."


def _mistakes(review: Review, worst: Mistake, show: NumberFormat) -> Iterator[Block]:
    """Yield the table of mistakes, and what their costs are in."""
    scoring = scoring_of(review.rules)
    rows = []
    for each in review.mistakes:
        cost = show.chance(each.cost) if review.shares else show.aim(each.cost, scoring)
        rows.append([str(each.round), each.name, each.played, str(each.total), str(each.best or "none"), cost])
    yield Table(["Round", "Player", "Played", "On", "Best so far", "Cost"], rows, labels=2)
    decision = f"{worst.name}'s {worst.played} on {worst.total} in round {worst.round}"
    if review.shares:
        aim = f"share of the match. No mistake cost more than {decision}: {show.points(worst.cost)}."
    else:
        aim = f"{scoring.aim} in that round."
    yield f"Cost: what the player lost of their {aim}"


def records(review: Review) -> Iterator[Record]:
    """Yield a row of the CSV for each player, mistake and share."""
    for player in review.players:
        won = {f"won_on_{scoring}": player.name in names for scoring, names in review.winners.items()}
        yield {"kind": "player", **fields_of(player), **won}
    yield from ({"kind": "mistake", **fields_of(mistake)} for mistake in review.mistakes)
    for round, shares in enumerate(review.shares, 1):
        for player, share in zip(review.players, shares, strict=True):
            yield {"kind": "share", "name": player.name, "round": round, "share": share}


def data(review: Review) -> Record:
    """Return the JSON. Only a review by the match has shares."""
    always = fields_of(review, without=["decisions", "hides_decisions", "opening_shares", "shares", "states_rules"])
    return always | (fields_of(review, "opening_shares", "shares", "worst") if review.shares else {})
