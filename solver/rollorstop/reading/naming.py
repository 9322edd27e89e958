"""A name says nothing of the order of play. So where a file's players go by name, it is refused with those names."""

import re
from collections.abc import Iterable, Iterator

from more_itertools import unique_everseen

from rollorstop.files.section import Place
from rollorstop.files.tables import Table
from rollorstop.game.limits import LIMITS
from rollorstop.reading.cells import is_value
from rollorstop.reading.labels import RESULTS, STATISTIC, TOTAL, Label, Names, header_labels, label_of, unknown_words
from rollorstop.reading.logs.log import is_log
from rollorstop.reading.refusals import asking_for_names
from rollorstop.reading.summaries.lines import figures_in
from rollorstop.reading.summaries.summary import Summary

_RIVAL = re.compile(r"(?i)dealer|computer|house|bank|you|cpu|bot|ai|opponent")  # who may sit beside numbered seats


def check_header_for_names(table: Table) -> None:
    """Ask for `names` if a table would be a log, once its unknown headings were players."""
    names = _names(name for heading in table.header for name in unknown_words(heading)[:1])
    labels = header_labels(table.header, names)
    cells = (cell for label, cell in zip(labels, table.sample[0].cells, strict=True) if label.topic in ("", TOTAL))
    are_totals = not any(re.search(r"\d{4}|\.\d*[1-9]", cell) for cell in cells)
    has_results = any(label.topic in RESULTS and label.seat is None for label in labels)
    if names[1:] and is_log(labels) and are_totals and not has_results:
        raise asking_for_names(table.place, names)


def check_summary_for_names(summary: Summary, players: int | None) -> None:
    """Ask for `names` if more figures would be results, once their unknown words were players."""
    numbered = [
        f"Player {seat}" for seat in sorted({figure.label.seat for figure in summary.results} - {None}, key=str)
    ]
    found = list(_possible_names(summary))
    if numbered[1:]:
        in_rows = {figure.owner for figure in summary.unknown}
        found = [(name, place) for name, place in found if name in in_rows or _RIVAL.fullmatch(name)]
    names = _names(name for name, _ in found)
    known = [*numbered, *names]
    is_lone = len(known) == 1 and not summary.results and known[0].istitle()
    if names and (known[1:] or is_lone) and len(known) <= (players or LIMITS["players"]):
        others = (f"Player {seat}" for seat in range(len(known) + 1, (players or 2) + 1))
        raise asking_for_names(dict(reversed(found))[names[0]], [*known, *others])


def _possible_names(summary: Summary) -> Iterator[tuple[str, Place]]:
    """Yield the unknown words that stand where a seat would: in a row, in a label, or above a result."""
    for figure in summary.unknown:
        for name in [figure.owner] if figure.owner else unknown_words(figure.words)[:1]:
            topic, _, unit = label_of(figure.words, (name,))
            if (topic in RESULTS or (figure.owner and unit)) and not is_value(name):
                yield name, figure.place
    unnamed = {figure.place for figure in summary.results if figure.label.seat is None}
    for line in summary.unread:
        names = _names(unknown_words(line.text))
        labels = [figure.label for figure in figures_in(line, names, Label()) if figure.label.topic in RESULTS]
        if line.place._replace(row=line.place.row + 1) in unnamed and not (heading := label_of(line.text, names)).topic:
            labels.append(heading)
        yield from ((label.seat, line.place) for label in labels if isinstance(label.seat, str))


def _names(words: Iterable[str]) -> Names:
    """Return those of the words that may be the names of one table's players, each once."""
    names = tuple(
        unique_everseen((name for name in words if name[0].isalpha() and not STATISTIC.match(name)), str.casefold)
    )
    return names if len(names) <= LIMITS["players"] else ()
