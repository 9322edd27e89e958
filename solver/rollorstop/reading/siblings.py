"""Lines that are alike are read together here: their position says more than their words do."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from rollorstop.reading.prose import has_measure
from rollorstop.reading.tables.table import Sentence
from rollorstop.reading.vocabulary import RUN, SEAT_MENTION, label_of

_OPENING = re.compile(r"\W*([^\W\d_]+)(?!\d)")
_RESULT = re.compile(  # what no line about a single turn has: a large or broken number, a count, or a setting
    r"(?i)\d{3}|\d[.,/]\d|%|^\W*(?:total )?\d+ ?:\W*\d+$|\d (?:wins|busts|ties|times|games|rounds|trials|players|of)\b"
    r"|(?:wins|busts|ties|draws|losses|games|rounds|trials|count|target|threshold|strategy|players)\W*\d"
)
_NARRATION = re.compile(  # what only the story of a game has: a throw, a turn that went out, or one round's result
    r"(?im)\b(?:rolls?|rolled|throws?|threw):? (?:an? )?\d|\b(?:bust\w*|out|over|wins|won)!? (?:with|at|on) \d"
    r"|^\W*(?:sample |example )?(?:game|round) #?\d+\W*$|\b(?:sample|example) (?:game|round)"
    r"|\S (?:wins|won|busts|bust|tie|draw)(?: (?:the|this) (?:round|game))?[.!]*$"
)


def names_among(texts: Iterable[str]) -> dict[str, str]:
    """Return the texts that open with a name which the vocabulary knows, each with that name.

    A word is one if it says nothing about a figure, and other texts differ only in such a word or in a name.

    >>> names_among(["Ann wins: 5", "Sim wins: 6", "Total wins: 11", "Data points: 3"])
    {'Sim wins: 6': 'Sim'}
    """
    alike = defaultdict[str, dict[str, str]](dict)  # by all words but the opening: each text's opening
    for text in texts:
        opening = _OPENING.match(text)
        # A word such as "simulated" or "final" says how a figure came about.
        if opening and not (label_of(opening[1]).ideas - {RUN} or opening[1].lower().endswith(("ed", "al"))):
            name = {*label_of(re.split(r"[\d:=,]", text)[0]).name.split(), opening[1]}
            alike[" ".join(word for word in re.findall(r"[^\W\d_]+", text) if word not in name)][text] = opening[1]
    return {
        text: word
        for words, openings in alike.items()
        for text, word in openings.items()
        if len(set(openings.values())) > 1 and has_measure(words) and label_of(word).is_plain
    }


def with_narration_aside(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Return the sentences, with those that narrate sample games as asides: "stops at 10" is no threshold there."""
    found: list[Sentence] = []
    for is_result, group in groupby(
        sentences, lambda sentence: bool(_RESULT.search(SEAT_MENTION.sub("", sentence.text)))
    ):
        stretch = list(group)
        stops = re.findall(r"(?im)^(.* (?:stops|stands|holds|sticks) (?:at|on)) \d", "\n".join(s.text for s in stretch))
        is_told = len(set(stops)) < len(stops) or any(_NARRATION.search(sentence.text) for sentence in stretch)
        end = len(stretch) if is_told and not is_result else 0
        while end and not _is_an_event(stretch[end - 1].text):  # the headings of what follows
            end -= 1
        found += [sentence._replace(aside=True) for sentence in stretch[:end]] + stretch[end:]
    return found


def _is_an_event(text: str) -> bool:
    """Return whether a line of narration tells of something, and so heads nothing."""
    return bool(_NARRATION.search(text) or re.search(r"\d", SEAT_MENTION.sub("", text)))
