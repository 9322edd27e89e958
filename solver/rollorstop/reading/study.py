"""A simulator's file becomes a study here. Each of its tables goes to its log or to its summary."""

from functools import partial
from itertools import chain

from more_itertools import first

from rollorstop.errors import BadFileError
from rollorstop.evidence.run import Study
from rollorstop.files.section import Place, Section
from rollorstop.files.source import Source
from rollorstop.files.tables import Line, Syntax, pieces
from rollorstop.reading.cells import counts_up, is_numeric, is_value
from rollorstop.reading.columns import Rows
from rollorstop.reading.labels import (
    GAME,
    RESULTS,
    ROUND,
    TOTAL,
    UNKNOWN,
    Label,
    Names,
    header_labels,
    label_of,
)
from rollorstop.reading.logs.log import Log, is_log
from rollorstop.reading.naming import check_header_for_names, check_summary_for_names
from rollorstop.reading.options import Options
from rollorstop.reading.refusals import NoMeaningError
from rollorstop.reading.summaries.lines import numbers_of
from rollorstop.reading.summaries.runs import add_runs
from rollorstop.reading.summaries.summary import Summary
from rollorstop.text import counted


def read_study(source: Source, options: Options) -> Study:
    """Return all that a file says, by its own labels or by the `columns`."""
    study = Study(source.name)
    summary = Summary(options, study)
    log = Log(options, summary, study)
    syntax = Syntax(is_value, partial(_is_header, names=options.names))
    may_have_names = not (options.names or options.columns)
    for section in source.sections:
        rows = Rows(section, options)
        for piece in rows.tables() if options.columns else pieces(section, syntax):
            if isinstance(piece, Line):
                summary.add_line(piece)
            elif is_log(labels := header_labels(piece.header, options.names)):
                log.add(piece, labels)
            else:
                if may_have_names:
                    check_header_for_names(piece)
                summary.add_table(piece, labels)
        for line in rows.others:
            summary.list_line(line)
    log.finish()
    if may_have_names and not (options.seat or study.runs):
        check_summary_for_names(summary, options.players)
    add_runs(summary, options, study)
    if not study.runs:
        raise _nothing_to_check(source, options, study, summary)
    if not summary.results:
        options.check_games(source.name, study.runs[0].games)
    study.reading.insert(0, f"Read as {source.form}.")
    return study


def _is_header(header: list[str], row: list[str], names: Names) -> bool:
    """Return whether a line heads the row below it: it has a label, or several words above nothing but values."""
    numbers = [cell for cell in header if is_numeric(cell) and cell not in names]
    if numbers and not (numbers[1:] and counts_up(numbers) and label_of(header[0]).topic in (GAME, ROUND, TOTAL)):
        return False
    labels = header_labels(header, names)
    if not header[1:]:
        return labels[0].topic in (TOTAL, *RESULTS) or (labels[0].seat is not None and not labels[0].topic)
    is_known = any(label.topic != UNKNOWN and label != Label() for label in labels)
    return (is_known or all(map(is_value, row))) and not all(map(is_value, header))


def _nothing_to_check(source: Source, options: Options, study: Study, summary: Summary) -> BadFileError:
    """Return the refusal of a file in which no figure could be checked."""
    for figure in summary.results:
        why = first(each.why for each in study.unchecked if (each.place, each.text) == (str(figure.place), figure.text))
        return figure.place.fault(f"{figure.text} cannot be checked: {why}")
    unread = (line.place for line in summary.unread if numbers_of(line.text, options.names))
    place = first(chain((figure.place for figure in summary.unknown), unread), Place(Section(source.name, "")))
    no_row = f"no line has exactly {counted(len(options.columns), 'number')} with a result"
    return NoMeaningError(place, no_row if options.columns else "no figure has a known label")
