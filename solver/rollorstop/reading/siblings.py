"""Lines that are alike are read together here: their position says more than their words do."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from more_itertools import all_unique

from rollorstop.reading.prose import FIRST_WORD, has_measure
from rollorstop.reading.tables.table import Sentence
from rollorstop.reading.vocabulary import RUN, SEAT_MENTION, WORD, label_of

_RESULT = re.compile(  # what no line about a single turn has: a large or broken number, a count, or a rule for all
    r"(?i)\d{3}|\d[.,/]\d|%|^\W*(?:total )?\d+ ?:\W*\d+$|\d (?:wins|busts|ties|times|games|rounds|trials|of|di[ec]e?)\b"
    r"|(?:wins|busts|ties|draws|losses|games|rounds|trials|count|target|threshold|strategy)\W*\d"
    r"|\b(?:players|rules|(?:everyone|everybody|each|both|all)\b.*\d)|^\W*(?:stop|stand|hold|stick) "
)
_NARRATION = re.compile(  # what only the story of a game has: a throw, a turn that went out, or one round's result
    r"(?i)\b(?:rolls?|rolled|throws?|threw):? (?:an? |\[)?\d|\b(?:busts|busted|out|over|wins|won)!? (?:with|at|on) \d"
    r"|^\W*(?:game|round) #?\d+\W*$|\b(?:sample|example) (?:game|round)|\bwinner(?: is|:) \w"
    r"|(?:\d|^\W*\w+|\ba) (?:wins|won|busts|tie|draw)(?: (?:the|this) (?:round|game))?[.!]*$"
)
_STOP = re.compile(r"(?im)^(.* (?:stops|stands|holds|sticks) (?:at|on)) \d")


def names_among(texts: Iterable[str]) -> set[str]:
    """Return the words that open some of these texts as names, although the vocabulary knows them.

    A word is one if it says nothing about a figure, and another text differs only in such a word or in a name.

    >>> names_among(["Ann wins: 5", "Sim wins: 6", "Total wins: 11", "Data points: 3"])
    {'Sim'}
    """
    alike = defaultdict[str, set[str]](set)  # the first words, by all that follow
    for text in texts:
        word = FIRST_WORD.match(text)
        # A word such as "simulated" or "final" says how a figure came about.
        if word and label_of(word[1]).ideas <= {RUN} and not word[1].lower().endswith(("ed", "al")):
            name = {word[1], *label_of(re.split(r"[\d:=]", text)[0]).name.split()}
            alike[" ".join(each for each in re.findall(WORD, text) if each not in name)].add(word[1])
    groups = (words for rest, words in alike.items() if len(words) > 1 and has_measure(rest))
    return {word for words in groups for word in words if label_of(word).is_plain}


def with_narration_aside(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Yield the sentences, with those that narrate sample games as asides: "stops at 10" is no threshold there."""
    for is_result, group in groupby(sentences, lambda each: bool(_RESULT.search(SEAT_MENTION.sub("", each.text)))):
        stretch = list(group)
        texts = [sentence.text for sentence in stretch]
        signs = [index for index, text in enumerate(texts) if _NARRATION.search(text)]
        numbered = [index for index, text in enumerate(texts) if re.search(r"\d", SEAT_MENTION.sub("", text))]
        is_story = numbered and not is_result and (signs or not all_unique(_STOP.findall("\n".join(texts))))
        last = max(signs + numbered) if is_story else -1  # the lines after it head what follows
        yield from (each._replace(aside=True) if index <= last else each for index, each in enumerate(stretch))
