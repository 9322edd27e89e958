"""The review of a scoresheet in the common formats."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from rollorstop.answers.review import Review
from rollorstop.game.rules import scoring_of
from rollorstop.game.strategy import WATCH
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words, length_words, start_words
from rollorstop.text import counted, listing

if TYPE_CHECKING:
    from sympy import Rational

MISTAKE = ("round", "name", "total", "best", "played", "cost")


def _blocks(review: Review, show: NumberFormat) -> Iterator[Block]:
    yield Heading("Who won?" if review.over else "Who leads?")
    yield outcome_words(review)
    yield Table(["Player", "Points", "Total"], [[p.name, str(p.points), str(p.total)] for p in review.players])
    yield from _mistakes(review, show)
    if review.play == WATCH:
        yield "Each player's share of the match: the chance to win it, if all play to the score from there."
        rounds = ["start", *range(1, review.rounds + 1)]
        rows = [
            [str(round), *map(show.chance, shares)]
            for round, shares in zip(rounds, (review.opening_shares, *review.shares), strict=True)
        ]
        yield Table(["After round", *(player.name for player in review.players)], rows)
    yield f"{review.reading} {review_rules_words(review)}"


def outcome_words(review: Review) -> str:
    """Under both scorings, since a family may use either; but a match that is first to a score has only its own."""
    by_round = f"By {'points, with the bonus' if review.rules.hit_bonus else 'rounds taken'}"
    by_total = f"By totals added up{', with the bonus' if review.rules.hit_bonus else ''}"
    if review.first_to:
        scores = review.scores[-1]
        names = [player.name for player, score in zip(review.players, scores, strict=True) if score == max(scores)]
        top = f"{_top(names, review.over)} with {max(scores):,}."
    else:
        points, totals = (_top(review.winners[scoring], review.over) for scoring in ("wins", "totals"))
        top = f"{by_round}, {points}. {by_total}, {totals}."
    played = counted(review.rounds, "round")
    if not review.over:
        return f"The match is not over after {played}. {top}"
    return f"The match is over after {played}. {top}" if review.first_to else top


def _top(names: Sequence[str], over: bool) -> str:
    if len(names) == 1:
        return f"{names[0]} {'wins' if over else 'leads'}"
    return f"{listing(names)} {'tie' if over else 'share the lead'}"


def review_rules_words(review: Review) -> str:
    start = "the order of play is as the lines give it" if review.own_order else start_words(review.rotate)
    if review.match_rounds or review.first_to or review.play == WATCH:
        rounds = review.match_rounds if review.first_to else review.match_rounds or review.rounds
        return f"{game_words(review.rules)} {length_words(rounds, review.first_to)}; {start}."
    return f"{game_words(review.rules)} {start.capitalize()}."


def _cost(review: Review, cost: Rational, show: NumberFormat) -> str:
    return show.chance(cost) if review.play == WATCH else show.aim(cost, scoring_of(review.rules))


def worst_words(review: Review, show: NumberFormat) -> str:
    """For a review by the match."""
    if not (worst := review.worst):
        return "No decision that the sheet shows cost anything of a share."
    did = "stopped on" if worst.played == "stop" else "rolled on"
    alike = sum(mistake.cost == worst.cost for mistake in review.mistakes)
    which = "The worst" if alike == 1 else f"The first of {alike} equally bad"
    return (
        f"{which}: in round {worst.round}, {worst.name} {did} {worst.total}, "
        f"and gave up {show.points(worst.cost)} of their share."
    )


def _mistakes(review: Review, show: NumberFormat) -> Iterator[Block]:
    scoring, shown = scoring_of(review.rules), counted(review.decisions, "decision")
    if not review.mistakes:
        yield f"The sheet shows {shown}, and no mistake. Write each throw, such as 5+3, to have every decision checked."
        return
    if review.play == WATCH:
        aim = f"the player's share of the match. {worst_words(review, show)}"
    else:
        aim = "the chance to take that round." if scoring.aim_is_chance else f"the {scoring.aim}."
    yield f"Of the {shown} that the sheet shows, {len(review.mistakes)} cost something. The cost is in {aim}"
    rows = [
        [str(m.round), m.name, m.played, str(m.total), str(m.best or "none"), _cost(review, m.cost, show)]
        for m in review.mistakes
    ]
    yield Table(["Round", "Player", "Played", "On", "Best so far", "Cost"], rows, labels=3)


def _records(review: Review) -> Iterator[Record]:
    for player in review.players:
        won = {f"won_on_{scoring}": player.name in names for scoring, names in review.winners.items()}
        yield {"kind": "player", **asdict(player), **won}
    yield from ({"kind": "mistake", **fields_of(mistake, *MISTAKE)} for mistake in review.mistakes)
    for round, shares in enumerate(review.shares, 1):
        for player, share in zip(review.players, shares, strict=True):
            yield {"kind": "share", "name": player.name, "round": round, "share": share}


def _data(review: Review) -> Record:
    data = fields_of(review, "rules", "rounds", "rotate", "reading", "winners") | {
        "players": list(map(asdict, review.players)),
        "mistakes": [fields_of(mistake, *MISTAKE) for mistake in review.mistakes],
    }
    data |= fields_of(review, "play", "match_rounds", "first_to", "over", "scores", "own_order")
    if review.play == WATCH:
        worst = fields_of(review.worst, *MISTAKE) if review.worst else None
        data |= fields_of(review, "opening_shares", "shares") | {"worst": worst}
    return data


VIEW = View(_blocks, _records, _data)
