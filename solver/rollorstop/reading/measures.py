"""Which of a summary's figures can be checked, and as what."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rollorstop.errors import BadFileError
from rollorstop.game.limits import LIMITS
from rollorstop.game.turn import OUT
from rollorstop.reading.facts import Fact
from rollorstop.reading.labels import COUNT, MATCH_WINS, NOBODY, TOTAL, WINNER
from rollorstop.reading.numbers import read_figure
from rollorstop.reading.seats import Stated
from rollorstop.verification.claims import BUSTS, FINAL, SHARE, WINS

VAGUE = (None, COUNT, TOTAL)


def by_measure(name: str, facts: Sequence[Fact], stated: Stated) -> tuple[dict[str, list[Fact]], list[str]]:
    """The facts to check, and notes on how they were chosen."""
    topics: dict[str | None, list[Fact]] = defaultdict(list)
    for fact in _settled(facts, stated):
        topics[fact.label.topic].append(fact)
    if topics[MATCH_WINS] and not stated.match:
        raise BadFileError(f"{topics[MATCH_WINS][0].where}: these are match wins: give the match's `rounds`")
    notes = ["Busts are not checked in a match."] if stated.match and topics[BUSTS] else []
    wins = topics[MATCH_WINS] or (topics[SHARE] if stated.match else []) or topics[WINS] or topics[SHARE]
    if not (wins or topics[FINAL]):
        wins = [fact for fact in topics[None] + topics[COUNT] if fact.label.seat is not None and read_figure(fact.text)]
        _check_one_count_each(wins)
        notes += ["The figures without a label are taken as wins."] if wins else []
    found = {SHARE: wins} if stated.match else {WINS: wins, BUSTS: topics[BUSTS], FINAL: topics[FINAL]}
    if not any(found.values()):
        raise BadFileError(
            f"{name} has no figures to check: give wins or busts by seat (such as the columns seat, games, wins), "
            "a histogram (total, count), or a log (round, p1, p2, ...)"
        )
    return {measure: each for measure, each in found.items() if each}, notes


def _check_one_count_each(unlabelled: Sequence[Fact]) -> None:
    counts = Counter((fact.where, fact.label.seat) for fact in unlabelled if fact.text.isdecimal())
    for (where, _), times in counts.items():
        if times > 1:
            raise BadFileError(f"{where}: nothing says what these counts are: add a header, such as seat wins busts")


def _settled(facts: Sequence[Fact], stated: Stated) -> Iterator[Fact]:
    """The facts, with each bare number settled as a seat or as a final total."""
    are_seats = _bare_numbers_are_seats(facts, stated)
    for fact in facts:
        label = fact.label._replace(topic=WINS) if fact.label.topic == WINNER else fact.label
        if label.number is None:
            yield fact._replace(label=label)
        elif label.seat is None and (are_seats or label.topic not in VAGUE):
            if label.number != NOBODY:
                yield fact._replace(label=label._replace(seat=label.number, number=None))
        elif label.topic not in VAGUE:
            yield fact._replace(label=label._replace(number=None))
        elif fact.text.lower() not in ("", "nan"):  # blank where a seat never reached the total
            yield fact._replace(label=label._replace(topic=FINAL, number=max(label.number, OUT)))


def _bare_numbers_are_seats(facts: Sequence[Fact], stated: Stated) -> bool:
    """Seats run from 0 or 1 without a gap, and come without a figure for going out."""
    unseated = [fact.label for fact in facts if fact.label.seat is None]
    keys = sorted({label.number for label in unseated if label.topic in VAGUE and label.number is not None} - {NOBODY})
    if stated.players == 1 or any(label.topic == TOTAL and label.number is not None for label in unseated):
        return False
    if any(label.topic == BUSTS and label.number is None for label in unseated):
        return False
    return 1 < len(keys) <= LIMITS["players"] and keys in ([*range(len(keys))], [*range(1, len(keys) + 1)])
