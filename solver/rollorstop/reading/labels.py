"""What a heading, a key or a few words beside a number mean."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from rollorstop.verification.claims import BUSTS, SHARE, WINS

GAMES, ROUNDS, MATCH_WINS, TOTAL, COUNT = "games", "rounds", "match wins", "total", "count"
SEAT, INDEX, WINNER, OTHER = "seat", "index", "winner", "other"
MEASURED = (WINS, BUSTS, SHARE, MATCH_WINS)
RATE, PERCENT = "rate", "percent"
NOBODY = -1
LONGEST = 500

# The first topic with a word in the label is its meaning: "exact win rate" is no claim, "games won" are wins.
_TOPICS = [
    (OTHER, "exact expected theory theoretical predicted low high lower upper ci interval error err se std stderr sd"),
    (OTHER, "diff difference margin alone outright sole nobody everyone everybody allbust nowinner streak per"),
    (MATCH_WINS, "matchwins"),
    (SHARE, "share shares"),
    (WINS, "win wins won winning winrate wincount wincounts winpct victories point points siege"),
    (WINNER, "winner winners"),
    (BUSTS, "bust busts busted busting bustrate out outs"),
    (OTHER, "mean avg average median min max best tie ties tied draw draws loss losses lost cumulative length dtype"),
    (OTHER, "target strategy stop threshold limit sides faces dice rolls throws scoring rotate play seed alpha"),
    (OTHER, "seconds secs sec ms elapsed time date note notes comment comments remarks version"),
    (GAMES, "games trials simulations sims runs iterations samples matches repetitions reps spiele"),
    (ROUNDS, "rounds turns"),
    (TOTAL, "total totals final finals score scores sum sums ending endings outcome outcomes result histogram value"),
    (COUNT, "count counts frequency frequencies freq times occurrences"),
    (INDEX, "round game match trial run sim simulation iteration index idx id i no nr rnd runde ronde ronda manche"),
    (SEAT, "seat seats player players position pos name names spieler joueur jugador"),
]
_MEANINGS = {word: (rank, topic) for rank, (topic, words) in enumerate(_TOPICS) for word in words.split()}
_UNIT_WORDS = {
    RATE: "rate rates winrate bustrate ratio p prob probs probability probabilities chance chances fraction "
    "proportion share shares",
    PERCENT: "% pct winpct percent percentage percentages",
}
_UNITS = {word: unit for unit, words in _UNIT_WORDS.items() for word in words.split()}
_PHRASES = {
    r"match(?:es)? (?:wins?|won)": "matchwins",
    r"all (?:players )?(?:bust|out)\w*": "allbust",
    r"no (?:winners?|one)": "nowinner",
    r"out of": "of",
    r"went over": "bust",
    r"per (?:seat|player)": "by seat",
    r"\bn$": "games",
}
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
SEAT_MENTION = re.compile(
    r"(?<![^\W_])(?:(?:seat|player|position|pos|spieler|joueur|jugador)[ _#=:]{0,3}|[ps][ _]?|#)"
    r"(\d{1,2})(?![\d%/]|\.\d|,\d{3})"
    rf"|\b({'|'.join(_ORDINALS)}|\d\d?(?=st|nd|rd|th))(?:st|nd|rd|th)?(?:[ _](?:seat|player))?\b",
    re.IGNORECASE,
)


class Label(NamedTuple):
    """A `number` stands alone in the label, and may be a seat or a total. A `name` is text with no known word."""

    topic: str | None = None
    unit: str | None = None
    seat: int | str | None = None
    number: int | None = None
    name: str | None = None

    def within(self, outer: "Label") -> "Label":
        """This label, with what it leaves open taken from the row or heading around it."""
        merged = outer._replace(**{field: value for field, value in self._asdict().items() if value is not None})
        vague = self.topic in (SEAT, COUNT, TOTAL) and outer.topic not in (None, SEAT, INDEX)
        return merged._replace(topic=outer.topic) if vague else merged

    def as_heading(self) -> "Label":
        """What this label says about the figures under it. A number in it is a seat, as in {"players": {"0": ..."""
        topic = WINS if self.topic == WINNER else self.topic
        seat = self.number if self.seat is None and topic in (None, SEAT, TOTAL) else self.seat
        return Label(topic if topic in (*MEASURED, TOTAL, OTHER) else None, self.unit, seat, name=self.name)


@lru_cache(maxsize=4096)
def label_of(text: str) -> Label:
    """The meaning of some words.

    >>> label_of("p2_winRate")
    Label(topic='wins', unit='rate', seat=2, number=None, name=None)
    """
    rest, seat = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", text[:LONGEST])), None
    if mention := SEAT_MENTION.search(rest):
        word = (mention[1] or mention[2]).lower()
        seat = _ORDINALS.index(word) + 1 if word in _ORDINALS else int(word)
        rest = f"{rest[: mention.start()]} {rest[mention.end() :]}"
    rest = re.sub(r"^\s*(?:(?:>|over) ?\d+|\d+\+)\s*$", "bust", rest)
    rest = " ".join(re.findall(r"[^\W\d_]+|(?<!\w)-1\b|\d+(?:\.0\b)?|%", rest.lower()))
    for phrase, word in _PHRASES.items():
        rest = re.sub(phrase, word, rest)
    words = rest.split()
    topic = min((_MEANINGS[word] for word in words if word in _MEANINGS), default=(0, None))[1]
    unit = min((_UNITS[word] for word in words if word in _UNITS), default=None)
    numbers = [int(float(word)) for word in words if re.fullmatch(r"-1|\d{1,9}(\.0)?", word)]
    if words[-1:] == ["none"]:
        numbers = [NOBODY]
    if words in (["x"], ["over"]) or (words[-1:] == ["x"] and topic == TOTAL):
        topic = BUSTS
    known = topic or unit or seat is not None or not any(word.isalpha() and word != "none" for word in words)
    return Label(topic, unit, seat, numbers[-1] if numbers else None) if known else Label(name=text.strip())
