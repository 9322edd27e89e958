"""Every label is looked up here: a heading, a key, or a few words beside a number."""

import re
import unicodedata
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from rollorstop.evidence import claims
from rollorstop.reading.cells import counts_up, is_numeric, is_value, rises

# The topics that a label may have, beside the measures of `claims`.
GAMES = "games"
ROUNDS = "rounds"
PLAYERS = "players"
TARGET = "target"
THRESHOLD = "threshold"
RUN = "run"
SEAT = "seat"
ROUND = "round"
TOTAL = "total"
THROW = "throw"
WINNER = "winner"
STARTER = "starter"
HIGHEST = "roundbest"
NOTE = "sidenote"
MATCH_WINS = "matchwins"
UNKNOWN = "unknown"

RULE_OPTIONS = ("dice", "sides", "faces", "min_rolls", "max_rolls", "tie_rule", "scoring", "one_die_from", "hit_bonus")
OPTIONS = (*RULE_OPTIONS, "first_to", "play", "rotate")
SETTINGS = (GAMES, ROUNDS, PLAYERS, TARGET, THRESHOLD, RUN, *OPTIONS)  # which say what was played
MEASURED = (*claims.MEASURES, MATCH_WINS)
SWEPT = {THRESHOLD, TARGET}
UNITS = {"count", "rate", "%"}
INDEX = "index"
NO_SEAT = -1  # as a winner
PLAYER = "Player"  # the seat of figures that name none, as in a game against a dealer

_IDEAS = {  # each with the words for it
    "win": "win wins won winning victories victory siege",
    "point": "point points pts",
    "winner": "winner winners sieger",
    "share": "share shares",
    "sole": "sole alone outright clear strict unique",
    "tie": "tie ties tied draw draws drawn push pushes shared level",
    "loss": "loss losses lost lose loses losing defeats",
    "bust": "bust busts busted busting out outs",
    "mean": "mean means avg average averages averaged",
    "expected": "expected ev",
    "total": "total totals finals score scores scored sum sums ending endings outcome outcomes result histogram "
    "summe gesamt σ",
    "throw": "roll rolls rolled throw throws die face pips",
    "length": "length",
    THRESHOLD: "threshold thresholds thresh stop stops stopping hold holds holding stand stands standing stick sticks "
    "cutoff limit k strategy strategies",
    TARGET: "target targets goal",
    RUN: "run trial seed batch experiment rep repeat",
    GAMES: "games trials simulations sims runs iterations samples matches repetitions reps spiele",
    ROUNDS: "rounds turns",
    ROUND: "round game match turn iteration rd rnd runde ronde manche",
    PLAYERS: "players seats",
    SEAT: "seat player position pos name names spieler joueur jugador you human user",
    "all": "all overall combined",
    "count": "count counts frequency frequencies freq times occurrences tally len",
    "rate": "rate rates ratio p prob probs probability probabilities chance chances fraction frac proportion prop",
    "%": "% pct percent percentage percentages",
    INDEX: "index idx id i nr",
    # Never part of a name: these figures are not what the simulator found, or are about some rounds only.
    UNKNOWN: "exact theory theoretical predicted analytic true ci interval error err se std stderr sd stdev var "
    "variance deviation diff difference margin streak median mode cumulative when if given unless not non without "
    "excluding excl only but among seconds secs ms elapsed time date version",
    "": "of the a an for in on at by to is was were are has have had that it with per each number num no final value "
    "values simulated estimated estimate empirical observed sim est mc approx approximately about played "
    "simulating simulation playing running ran after over from go goes going went got ended ends end results summary "
    "stats statistics data rules config params parameters settings distribution and s used using across relative flag "
    "info there they where which who grand",
    **{word: word for word in (*OPTIONS, MATCH_WINS, STARTER, HIGHEST, NOTE, "allout", "nobody", "winortie")},
}
_IDEA_OF = {word: idea for idea, words in _IDEAS.items() for word in words.split()}
_NEUTRAL = {"all", *UNITS, INDEX, GAMES, ROUNDS, ROUND, PLAYERS, SEAT}
_TOPICS = {  # the ideas that make each, beside the neutral ones
    claims.SHARE: "share, share win",
    claims.WINS: "win, mean win, point",
    claims.ALONE: "sole, sole win, sole winner",
    claims.TIES: "tie, mean tie, tie win, tie nobody",
    claims.LOSSES: "loss, loss mean",
    claims.BEST: "winortie",
    claims.BUSTS: "bust, bust mean",
    claims.ALL_OUT: "allout, allout tie, allout nobody",
    claims.NOBODY: "nobody, nobody win, nobody total",
    claims.MEAN: "mean, mean total, mean point, mean point total, expected, expected total, expected point",
    claims.THROWS: "mean throw, expected throw, dice mean throw",
    claims.LENGTH: "length, length mean",
    THRESHOLD: "threshold, threshold total",
    TARGET: "target, target total",
    THROW: "throw, dice throw",
    **{word: word for word in (TOTAL, WINNER, STARTER, HIGHEST, NOTE, RUN, MATCH_WINS, *OPTIONS)},
}
_TOPIC_OF = {frozenset(ideas.split()): topic for topic, each in _TOPICS.items() for ideas in each.split(",")}
_PHRASES = {  # in lower case, with single spaces
    r"\b(win|bust|tie|loss|draw)(rate|count|pct|prob)(s?)\b": r"\1 \2\3",
    r"\b(n|num)(games|sims|trials|players|rounds)\b": r"\2",
    r"match(es)? (wins?|won)": MATCH_WINS,
    r"\b(all|both|everyone|everybody|double) ?(\w+ )?(players )?(went |goes |were )?(bust\w*|out|over)\b": "allout",
    r"\b(no ?winners?|no one|noone|neither)\b": "nobody",
    r"\b(wins?|won) (or|incl|including|with) (tie|draw)\w*": "winortie",
    r"\b(wins?|won) (excl|excluding|without) (tie|draw)\w*": "sole win",
    r"(?<!bust )\bout of\b|of the time|per turn|monte carlo|ties split|(ending|resulting|resulted) in\b": "",
    r"\b(went|goes|going|go) over( the target| \d+)?|over (the )?target|^(over|x)$": "bust",
    r"\b(when|if) (?=stop|hold|stand|stick)": "",
    r"\btotal (?=(number )?(of )?(games|rounds|wins|busts|ties|draws|losses|sim|trials|runs|matches))": "",
    r"\b(games|wins|busts|ties|losses|played) (in )?total\b": r"\1",
    **{name.replace("_", " "): name for name in OPTIONS if "_" in name},
    r"\bnumber of (throws|rolls)": "throws",
    r"\b(finals|totals|scores|histogram) (out|bust|x)$": "bust",
    r"\b((hitting|landing on|getting|ending on) )?exactly (?=\d)": "total ",
    r"^(who )?start(s|ed)?( by)?$": STARTER,
    r"^((best|highest)( score| total)?|winning (score|total))$": HIGHEST,
    r"^(notes?|comments?|remarks?|date|day|time)$": NOTE,
    r"^final$": "total",
    r"^(no|#)$": INDEX,
    r"^(sim|simulation)$": "run",
    r"^(n|played)$": "games",
    r"\bn\b|^[xv] (?=\d)|^var 1$": "",
}
# The accents and vowel signs of several scripts, which `\w` lacks.
SIGNS = r"\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0e4e\u0eb1-\u0ecd\u102b-\u103e\u17b6-\u17d3"
WORD = rf"(?:[^\W\d_]|[{SIGNS}])+"
_NUMBER = re.compile(r"-1|\d{1,9}(?:\.0)?|none")
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
RIVALS = ("Dealer", "Computer", "House", "Bank", "Banker", "Cpu", "Opponent", "Bot", "Ai")  # who play last
SEAT_MENTION = re.compile(
    r"(?<![^\W_])(?:(?:seat|player|position|pos|spieler|joueur|jugador)[ _#=:.]{0,3}|(?<!['’])[ps][ _]?|#)"
    r"([0-2]?\d|30)(?![\d%/]|\.\d|,\d{3})"
    rf"|(?<![^\W_])(?:(?:rolled|played|went) )?({'|'.join(_ORDINALS)}|\d\d?(?=st|nd|rd|th))(?:st|nd|rd|th)?"
    r"(?![ _]?(?:to|roll|throw|qu\b|\d)|[^\W_])(?<!per second)(?:[ _](?:seat|player))?"
    rf"|(?<![^\W_])({'|'.join(RIVALS)})(?![^\W_]| rule| edge)",
    re.IGNORECASE,
)
_INITIAL = re.compile(  # a letter that names a player, and is no symbol such as P, N or K
    r"(?:(?:(?i:player)[ _]([A-Za-z])|(?<![^\s_])([A-HJLMOQ-UWYZ]))|^([a-c])(?=_))(?![^\W_]|\(| total of)"
)
_LIKE_A_FORMULA = re.compile(r"'?(?:[=+@].*|-.*\D.*)")

Seat = int | str | None  # as the file calls it


class Label(NamedTuple):
    """What some words say. The `name` is those of them that are unknown, which may turn out to be a player's."""

    ideas: frozenset[str] = frozenset()
    seat: Seat = None
    number: int | None = None  # that stands alone: a seat, a total or a threshold
    name: str = ""

    @property
    def topic(self) -> str | None:
        """What the ideas make together; None if nothing is said but a unit, a seat, a number or a name."""
        return _topic(self.ideas)

    @property
    def whose(self) -> Seat:
        """The seat, or else the number, which may be one."""
        return self.number if self.seat is None else self.seat

    @property
    def is_vague(self) -> bool:
        """Whether it leaves open what is measured."""
        return self.topic in (None, SEAT)

    @property
    def is_setting(self) -> bool:
        """Whether it labels a figure that says what was played."""
        return self.topic in SETTINGS and self.number is None and not self.name

    @property
    def is_plain(self) -> bool:
        """Whether it has no seat, number or name."""
        return self == Label(self.ideas)

    def __or__(self, other: "Label") -> "Label":
        """Return what two labels say together, as a row's and a column's do. The left one's seat and number stay."""
        seat = other.seat if self.seat is None else self.seat
        number = other.number if self.number is None else self.number
        return Label(self.ideas | other.ideas, seat, number, f"{other.name} {self.name}".strip())


def meaning(*ideas: str, seat: Seat = None) -> Label:
    """Return the label with these ideas."""
    return Label(frozenset(ideas), seat)


@lru_cache(maxsize=1024)
def _topic(ideas: frozenset[str]) -> str | None:
    """Return the topic that these ideas make."""
    if core := ideas - _NEUTRAL:
        return claims.LENGTH if core == {"mean"} and ROUNDS in ideas else _TOPIC_OF.get(core, UNKNOWN)
    if ideas & {"rate", "%"}:
        return None
    return next((topic for topic in (GAMES, ROUNDS, PLAYERS, ROUND, SEAT) if topic in ideas), None)


@lru_cache(maxsize=4096)
def label_of(text: str) -> Label:
    """Return what some words say.

    >>> label = label_of("p2_winRate")
    >>> label.topic, label.seat, label_of("Zoë's wins").name
    ('wins', 2, 'Zoë')
    """
    rest = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", text[:500]))
    rest = re.sub(r"\bE(?=[\[(])", "expected", rest).replace(" drew", " draw")
    seat: Seat = None
    if mention := SEAT_MENTION.search(rest):
        word = (mention[1] or mention[2] or mention[3]).lower()
        seat = _ORDINALS.index(word) + 1 if word in _ORDINALS else int(word) if word.isdecimal() else word.title()
        rest = f"{rest[: mention.start()]} {rest[mention.end() :]}"
    rest = re.sub(r"^\s*(?:(?:>|over) ?\d+|\d+\+)\s*$", "bust", re.sub(r"\d+ ?%|[<>] ?=? ?\d+(?=.*[a-z])", "ci", rest))
    name = []
    if initial := _INITIAL.search(rest):
        name.append(initial[initial.lastindex or 0])
        rest = _INITIAL.sub("", rest, count=1)
    written = re.findall(rf"{WORD}|(?<!\w)-1\b|\d+(?:\.0\b)?|%|^\s*#\s*$", rest)
    phrase = " ".join(written).lower().strip()
    for pattern, replacement in _PHRASES.items():
        phrase = re.sub(pattern, replacement, phrase)
    words = phrase.split()
    numbers = [NO_SEAT if word == "none" else int(float(word)) for word in words if _NUMBER.fullmatch(word)]
    unknown = {word for word in words if word not in _IDEA_OF and not _NUMBER.fullmatch(word)}
    name += [word for word in written if word.lower() in unknown]
    ideas = frozenset(filter(None, map(_IDEA_OF.get, words)))
    if name and numbers and not ideas & SWEPT:  # as in "Mark 1"
        name.append(str(numbers.pop()))
    return Label(ideas, seat, numbers[-1] if numbers else None, " ".join(name))


def heads_numbers(cell: str) -> bool:
    """Return whether a cell is the start of a header such as `seat,1,2,3`."""
    label = label_of(cell)
    return label.topic in (SEAT, TOTAL, GAMES, *SWEPT) and label.whose is None


def is_header(cells: list[str]) -> bool:
    """Return whether a line's cells are headings: words, or the numbers of seats, totals or thresholds."""
    first, *rest = cells
    numbers = list(takewhile(str.isdecimal, rest))
    is_numbered = len(numbers) > 1 and not any(map(is_value, rest[len(numbers) :]))
    if is_numbered and (rises(numbers) if heads_numbers(first) else counts_up([*filter(None, [first]), *numbers])):
        return True
    if first == ROUND and rest:  # whatever the players are called, as in round,1,2
        return True
    words = [cell for cell in cells if not _LIKE_A_FORMULA.fullmatch(cell)]
    words = [word for word in words if word not in ("25%", "50%", "75%") or "std" not in cells]  # of describe()
    may_be_a_name = len(rest) > 1 or (rest and len(label_of(first).name) > 1)
    is_all_out = words == cells and all(map(is_value, rest if may_be_a_name else cells))
    return not any(map(is_numeric, words)) and not is_all_out
