"""Is there one rule for every target?"""

from rollorstop.questions.pattern import report
from rollorstop.questions.pattern.answer import Pattern
from rollorstop.show.view import View

Pattern.view = View(report.blocks, report.data, report.records, many=True)
