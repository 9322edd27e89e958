"""The review of a scoresheet in the common formats."""

from collections.abc import Iterator
from dataclasses import asdict

from rollorstop.answers.review import Review
from rollorstop.game.rules import scoring_of
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words, start_words
from rollorstop.text import counted, listing

MISTAKE = ("round", "name", "total", "best", "played", "cost")


def _blocks(review: Review, show: NumberFormat) -> Iterator[Block]:
    scoring, shown = scoring_of(review.rules), counted(review.decisions, "decision")
    points, totals = (f"{listing(names)} {'wins' if len(names) == 1 else 'tie'}" for names in review.winners.values())
    yield Heading("Who won?")
    yield f"By rounds taken, {points}. By totals added up, {totals}."
    yield Table(["Player", "Points", "Total"], [[p.name, str(p.points), str(p.total)] for p in review.players])
    if review.mistakes:
        aim = "the chance to take that round" if scoring.by_round else "the expected total"
        yield f"Of the {shown} that the sheet shows, {len(review.mistakes)} cost something. The cost is in {aim}."
        rows = [
            [str(m.round), m.name, m.played, str(m.total), str(m.best or "none"), show.aim(m.cost, scoring)]
            for m in review.mistakes
        ]
        yield Table(["Round", "Player", "Played", "On", "Best so far", "Cost"], rows, labels=3)
    else:
        yield f"The sheet shows {shown}, and no mistake. Write each throw, such as 5+3, to have every decision checked."
    yield f"{review.reading} {game_words(review.rules)} {start_words(review.rotate).capitalize()}."


def _records(review: Review) -> Iterator[Record]:
    for player in review.players:
        won = {f"won_on_{scoring}": player.name in names for scoring, names in review.winners.items()}
        yield {"kind": "player", **asdict(player), **won}
    yield from ({"kind": "mistake", **fields_of(mistake, *MISTAKE)} for mistake in review.mistakes)


def _data(review: Review) -> Record:
    return fields_of(review, "rules", "rounds", "rotate", "reading", "winners") | {
        "players": list(map(asdict, review.players)),
        "mistakes": [fields_of(mistake, *MISTAKE) for mistake in review.mistakes],
    }


VIEW = View(_blocks, _records, _data)
