"""A refusal shows the way in: the options to add, filled in from the file, and tried out on it first."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from more_itertools import all_equal, all_unique, first, map_reduce

from rollorstop.errors import BadFileError, RollOrStopError
from rollorstop.evidence.claims import MEAN, WINS
from rollorstop.evidence.run import Study
from rollorstop.files.section import Place, text_of
from rollorstop.files.source import Source
from rollorstop.game.limits import LIMITS
from rollorstop.reading.cells import counts_up, read_numeral, read_whole
from rollorstop.reading.columns import SKIP, USUAL_LABELS, numbers_in
from rollorstop.reading.inputs import sheet_study
from rollorstop.reading.labels import COUNT, GAMES, SEAT, TARGET, THRESHOLD, TOTAL, Names, unknown_words
from rollorstop.reading.options import Options
from rollorstop.reading.refusals import NeedsOptionError, NoMeaningError
from rollorstop.reading.study import read_study

LAYOUT = 'Three lines such as "seat,games,wins" / "1,20000,10928" / "2,20000,13741" always work'
TRIED_LINES = 300  # of each section, on which an option is tried
_NO_WINS = re.compile("(?i)share|of all|bust")  # in a line whose figure would be offered as wins
STAND_INS = {GAMES: LIMITS[GAMES], TARGET: 100}  # with which to find the next thing that is missing


def file_study(source: Source, options: Options) -> Study:
    """Return all that a simulator's file says, or raise BadFileError with the way in."""
    try:
        return read_study(source, options)
    except (NeedsOptionError, NoMeaningError) as error:
        start = source._replace(sections=[replace(section, most_lines=TRIED_LINES) for section in source.sections])
        needed = error if isinstance(error, NeedsOptionError) else _columns_for(start, options, error)
        if needed:
            refusal = needed.place.says(f"{needed.problem}: add {_advice(start, options, needed)}")
        else:
            refusal = f"{error}. {'Say what each number is with `columns`. ' * bool(error.place.row)}{LAYOUT}"
        if (not needed or needed.option in ("names", "columns")) and _is_a_scoresheet(start, options):
            refusal += ". If it is a scoresheet, whose start goes round, add `scoresheet` instead"
        raise BadFileError(refusal) from None


def _is_a_scoresheet(source: Source, options: Options) -> bool:
    """Return whether a file can be read as the scoresheet of several players."""
    with suppress(RollOrStopError):
        return sheet_study(source, None, options, rotate=True).runs[0].setup.rules.players > 1
    return False


class _Numbered(NamedTuple):
    """A line that has `numbers`."""

    place: Place
    text: str
    numbers: list[str]


def _numbered(source: Source) -> Iterator[_Numbered]:
    """Yield each line that has numbers."""
    for section in source.sections:
        for row, line in section.lines():
            if numbers := numbers_in(line, wanted=LIMITS["players"]):
                yield _Numbered(Place(section, row), text_of(line), numbers)


def _advice(source: Source, options: Options, needed: NeedsOptionError) -> str:
    """Return the option that is needed, and then those that the file would ask for next."""
    value = needed.value
    if needed.option == GAMES and not value:  # a title that is not read may still give them
        wholes = (read_whole(number) or 0 for line in _numbered(source) for number in line.numbers)
        value = max((number for number in wholes if number % 1000 == 0 and number <= LIMITS[GAMES]), default=None)
    advice = needed.advice(value)
    if hasattr(options, needed.option) and (value := value or STAND_INS.get(needed.option)):
        options = _with(options, **{"names": needed.and_names or options.names, needed.option: value})
        with suppress(RollOrStopError):
            try:
                read_study(source, options)
            except NeedsOptionError as following:
                if following.option != needed.option:
                    advice += f"; and {_advice(source, options, following)}"
    return advice


def _columns_for(source: Source, options: Options, unclear: NoMeaningError) -> NeedsOptionError | None:
    """Return the need for `columns` with which a file's commonest lines are read, if some are found."""
    alike = map_reduce(_numbered(source), lambda line: (len(line.numbers), line.text.endswith(line.numbers[-1])))
    for lines in sorted(alike.values(), key=len, reverse=True)[:3]:
        place, text, _ = lines[-1]
        columns = () if _NO_WINS.search(text) else _likely_columns([line.numbers for line in lines], options)
        names = () if {*columns} & {THRESHOLD, TOTAL} else _names_in(lines)
        columns = tuple(SKIP if names and label == SEAT else label for label in columns)  # it may be a rank
        if columns and _is_read(source, _with(options, columns=columns, names=names or options.names)):
            meaning = f"if that is what its numbers are (others are {USUAL_LABELS})"
            return NeedsOptionError(place, unclear.problem, "columns", columns, meaning, and_names=names)
    return None


def _with(options: Options, **more: Any) -> Options:
    """Return the options with some more. Names give the number of players too."""
    options = replace(options, **more)
    return replace(options, players=len(options.names) or options.players)


def _names_in(lines: list[_Numbered]) -> Names:
    """Return the unknown words that tell some lines apart, if each has its own."""
    words = [unknown_words(line.text) for line in lines]
    shared = set.intersection(*map(set, words))
    names = [first((name for name in own if name not in shared), "").rstrip(" 0123456789") for own in words]
    return tuple(names) if all(names) and all_unique(names) and len(names) <= LIMITS["players"] else ()


def _is_read(source: Source, options: Options) -> bool:
    """Return whether a file is read under these options, or would be with another."""
    try:
        read_study(source, options)
    except RollOrStopError as error:
        return isinstance(error, NeedsOptionError)
    return True


def _likely_columns(rows: list[list[str]], options: Options) -> tuple[str, ...]:
    """Return the labels that rows of numbers are likely to have, or none. They are only ever offered."""
    columns = list(zip(*rows, strict=True))
    seats = [f"p{seat}" for seat in range(1, len(columns) + 1)]
    if len(rows) > LIMITS["players"]:
        return ("round", *seats[:-1]) if columns[1:] and counts_up(columns[0]) else tuple(seats)
    labels: list[str] = []
    for cells in columns:
        numeral = read_numeral(cells[-1])
        if {*labels} & {WINS, MEAN} or not numeral:
            labels.append(SKIP)
        elif numeral.percent or (numeral.value.denominator > 1 and (not numeral.thousands or "." in cells[-1])):
            labels.append(MEAN if numeral.value > 1 and not numeral.percent else WINS)
        elif (whole := numeral.whole or 0) > 2 * (options.target or 0):
            labels.append(GAMES if whole % 100 == 0 and all_equal(cells) else WINS)
        elif not all_unique(cells):
            return ()
        else:  # of several such keys, the earlier are an index
            key = THRESHOLD if options.seats_with_k or not options.strategies else TOTAL
            labels = [*[SKIP] * len(labels), SEAT if counts_up(cells) and not options.seats_with_k else key]
    if not rows[1:] and labels[1:]:  # then the seats stand side by side
        are_alike = labels[0] in (WINS, MEAN) and len(seats) <= 6 and all(len(cell) > 2 for cell in rows[0])
        return tuple(f"{seat} {labels[0]}" for seat in seats) if are_alike else ()
    if not {*labels} & {WINS, MEAN} or (labels[2:] and labels[0] in (WINS, MEAN)):
        return ()
    return tuple(COUNT if TOTAL in labels and label == WINS else label for label in labels)
