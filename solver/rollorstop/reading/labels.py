"""Every label is looked up here: a heading, a key, or the few words beside a number. The list is closed."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from rollorstop.evidence.claims import (
    ALL_OUT,
    ALONE,
    BEST,
    BUSTS,
    LENGTH,
    LOSSES,
    MEAN,
    NOBODY,
    SHARE,
    THROWS,
    TIES,
    WINS,
)
from rollorstop.reading.cells import read_whole

# The topics that a label may have, beside the measures of claims.
MATCH_WINS = "match wins"
ROUND_WINS = "round wins"
GAMES = "games"
ROUNDS = "rounds"
PLAYERS = "players"
TARGET = "target"
THRESHOLD = "threshold"
RUN = "run"
SEAT = "seat"
GAME = "game"
ROUND = "round"
TOTAL = "total"
THROW = "throw"
THROW_COUNT = "throw count"
WINNER = "winner"
WINNERS = "winners"  # all of them, so that none means that nobody scored
RESULT = "result"
ASIDE = "aside"  # known, so that its line is read whole, but never checked
UNKNOWN = "unknown"

# The units that a label may give.
COUNT = "count"
RATE = "rate"
PERCENT = "percentage"

LABELS = {
    WINS: "win(s), won, winning, victories, games won",
    ALONE: "alone, sole win(s), outright win(s), won alone, wins alone",
    BEST: "win(s) or tie(s)",
    TIES: "tie(s), tied, draw(s), push(es), tied games, shared wins",
    LOSSES: "loss(es), lost, lose(s), losing, games lost",
    BUSTS: "bust(s), busted, busting, out(s), went out, went over, went bust, going bust",
    ALL_OUT: "everyone out",
    NOBODY: "no winner, nobody, nobody wins, nobody won",
    MEAN: "mean(s), mean total(s), mean score(s), expected total, expected score, expected value, ev",
    THROWS: "mean throws, mean rolls",
    ROUND_WINS: "rounds won, round wins",
    MATCH_WINS: "match win(s), matches won",
    SHARE: "share(s), win share",
    LENGTH: "length, mean length, mean rounds",
    GAMES: "games, n, trials, simulations, sims, runs, iterations, samples, matches, game count",
    ROUNDS: "rounds, rounds per game, rounds per match",
    PLAYERS: "players, seats, player count",
    TARGET: "target(s), target score, goal",
    THRESHOLD: "threshold(s), k, stop, hold, stand, stick, stop at, hold at, stand at, stick at, cutoff, "
    "strategy, stop threshold, hold threshold",
    RUN: "run, seed, batch, experiment",
    SEAT: "seat, player, position, name(s)",
    GAME: "game, match, trial, simulation, sim, iteration, turn, i, index, id, no",
    ROUND: "round, hand",
    TOTAL: "total, score, sum, final, running total",
    THROW: "throw, roll, die, face, pips",
    THROW_COUNT: "throws, rolls",
    WINNER: "winner",
    WINNERS: "winners",
    RESULT: "result, outcome",
    ASIDE: "±, std, sd, se, error, min, max, median, exact, theory, time, elapsed, roll number, throw number",
}
# Options that a file may state too, as `simulate` does.
OPTIONS = (
    *("dice", "sides", "faces", "min rolls", "max rolls", "one die from", "tie rule", "scoring", "hit bonus"),
    *("first to", "play", "rotate", "scores"),
)
UNITS = {
    COUNT: "count(s), times, frequency, freq, n",
    RATE: "rate(s), ratio, probability, probabilities, prob, p, chance, fraction, proportion",
    PERCENT: "%, pct, percent, percentage(s)",
}
FILLERS = (
    "the, of, and, that, is, was, where, each, number, num, id, value, final, overall, played, simulated, simulating, "
    "running, estimated, observed, empirical, results, summary, stats, rules, config, params, per turn"
)
OPENERS = "total, after, over, in, for, out of, seats, players"  # which add nothing before another label
SYNONYMS = {"mean": "average, avg", "everyone": "all, both, everybody, all players, both players"}

RESULTS = (WINS, ALONE, BEST, TIES, LOSSES, BUSTS, ALL_OUT, NOBODY, MEAN, THROWS, ROUND_WINS, MATCH_WINS, SHARE, LENGTH)
SETTINGS = (GAMES, ROUNDS, PLAYERS, TARGET, THRESHOLD, RUN)  # which say what was played
INDEXES = (GAME, ROUND, RUN)  # which number the rows of a log
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
SEAT_NUMBER = (
    r"(?<![^\W_])(?:(?:(?:seat|player|position)[ _#:=\"']{0,3}|p_?)(\d\d?)(?!\d|\.\d|%)"
    rf"|({'|'.join(ORDINALS)}|\d(?=st|nd|rd|th))(?:st|nd|rd|th)?[ _](?:seat|player))"
)

# Words that begin a statistic, and so are taken for no player's name.
STATISTIC = re.compile(
    r"(?i)(?:most|fewest|least|best|worst|top|highest|lowest|longest|maximum|minimum|true|theoretical|total|sum|all|"
    r"overall|both|average|mean|difference)\b"
)

Seat = int | str  # as the file has it: a number from 0 or from 1, or a name
Names = tuple[str, ...]


class Label(NamedTuple):
    """What some words say. The `topic` is "" where they give at most a seat or a unit."""

    topic: str = ""
    seat: Seat | None = None
    unit: str = ""


def phrases(listed: str) -> list[str]:
    """Return the phrases of a list, each with and without its letters in brackets.

    >>> phrases("tie(s), tied")
    ['tie', 'tied', 'ties', 'tied']
    """
    return f"{re.sub(r'[(].*?[)]', '', listed)}, {re.sub('[()]', '', listed)}".split(", ")


def _any_of(listed: str) -> str:
    """Return a pattern for any phrase of a list, as whole words."""
    return rf"(?<!\S)(?:{'|'.join(sorted(phrases(listed), key=len, reverse=True))})(?!\S)"


_TOPICS = {phrase: topic for topic, listed in LABELS.items() for phrase in phrases(listed)}
_TOPICS |= {f"everyone {phrase}": ALL_OUT for phrase in phrases(LABELS[BUSTS])} | {name: name for name in OPTIONS}
_UNITS = {phrase: unit for unit, listed in UNITS.items() for phrase in phrases(listed)}
_FILLER = re.compile(_any_of(FILLERS))
_OPENER = re.compile(rf"^\s*{_any_of(OPENERS)}| (?:in )?total$")
_SYNONYMS = {word: re.compile(_any_of(listed)) for word, listed in SYNONYMS.items()}
_WORD = r"[^\s\d_.:=,;|()\[\]{}'\"*#>%/-][^\s_.:=,;|()\[\]{}\"]*"
_KNOWN_WORDS = {*" ".join([*_TOPICS, *_UNITS, *phrases(", ".join([FILLERS, OPENERS, *SYNONYMS.values()]))]).split()}
_NEVER_NAMES = _KNOWN_WORDS - {"player", "max"}


def words_of(text: str) -> str:
    """Return a text in lower case, with single spaces in place of punctuation, underscores and camel case.

    >>> words_of("Ann's winRate (%):")
    'ann win rate %'
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?=%)|(?<=%)", " ", unicodedata.normalize("NFKC", text[:200])).casefold()
    joined = re.sub(r"\b(win|bust|num)(?=rate|count|pct|games)", r"\1 ", spaced).replace("+/-", "±")
    return " ".join(re.sub(r"['’]s\b|[-–—→_.:=,;|()\[\]{}'\"*#>`•]", " ", joined).split())


@lru_cache(maxsize=4096)
def label_of(text: str, names: Names = ()) -> Label:
    """Return what some words say, where the players have these names.

    >>> label_of("p2_winRate")
    Label(topic='wins', seat=2, unit='rate')
    >>> label_of("Wins for ANN", ("Ann", "Bob")).seat, label_of("wins when ahead").topic
    ('Ann', 'unknown')
    """
    seat, words = _seat_apart(words_of(text), names)
    for word, synonyms in _SYNONYMS.items():
        words = synonyms.sub(word, words)
    bare = " ".join(_FILLER.sub("", words).split())
    for phrase in (words, bare, _OPENER.sub("", bare)):
        phrase = phrase.strip()
        if phrase in _TOPICS:
            return Label(_TOPICS[phrase], seat, RATE if _TOPICS[phrase] == SHARE else "")
        units = [_UNITS[word] for word in phrase.split() if word in _UNITS]
        rest = " ".join(word for word in phrase.split() if word not in _UNITS)
        if not rest or rest in _TOPICS:
            unit = PERCENT if PERCENT in units else max(units, default="")
            return Label(_TOPICS.get(rest, ""), seat, unit)
    return Label(UNKNOWN, seat)


def seat_label(cell: str, names: Names) -> Label:
    """Return what a cell says where a seat is expected, so that a bare number is one too."""
    number = read_whole(cell)
    return Label(seat=number) if number in range(100) and cell not in names else label_of(cell, names)


def header_labels(header: list[str], names: Names) -> list[Label]:
    """Return the label of each column. A name that is a label too, as Player is, must stand beside another name."""
    labels = [seat_label(heading, names) for heading in header]
    has_players = sum(isinstance(label.seat, str) for label in labels) > 1
    plain = [label_of(heading) for heading in header]
    return [own if has_players or each.topic == UNKNOWN else each for own, each in zip(labels, plain, strict=True)]


def columns_of(labels: list[Label], *topics: str) -> list[int]:
    """Return the columns whose labels have one of these topics."""
    return [column for column, label in enumerate(labels) if label.topic in topics]


def is_total(label: Label) -> bool:
    """Return whether a log's column has the totals of turns."""
    return label.topic == TOTAL or (not label.topic and label.seat is not None)


def _seat_apart(words: str, names: Names) -> tuple[Seat | None, str]:
    """Return the first seat that some words name, and the rest of the words."""
    by_words = {words_of(name) or name: name for name in sorted(names, key=len, reverse=True)}
    named = "|".join(map(re.escape, by_words)) or "(?!)"
    found = re.search(rf"(?<!\S)(?:(?:for|by) )?(?:(?:player )?({named})(?!\S)|{SEAT_NUMBER})", words)
    if not found:
        return None, words
    name, number, ordinal = found.groups()
    number = ORDINALS.index(ordinal) + 1 if ordinal in ORDINALS else number or ordinal
    seat = by_words[name] if name else int(number)
    return seat, " ".join(f"{words[: found.start()]} {words[found.end() :]}".split())


def unknown_words(text: str) -> list[str]:
    """Return each stretch of words that are part of no label, as it is written. Player and Max may be names too.

    >>> unknown_words("Mary Ann wins: 5, Player 2 wins: 6, player_busts=7, Mark 1's wins")
    ['Mary Ann', 'player', 'Mark 1']
    """

    def if_unknown(word: re.Match[str]) -> str:
        return ":" if _NEVER_NAMES.issuperset(words_of(word[0]).split()) else word[0]

    marked = re.sub(_WORD, if_unknown, re.sub(rf"(?i){SEAT_NUMBER}|['’]s\b", ":", text))
    return re.findall(rf"(?<!\w){_WORD}(?: {_WORD})*(?: \d(?![\d.,%]))?", marked.replace("_", ":"))
