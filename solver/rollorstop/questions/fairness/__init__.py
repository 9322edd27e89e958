"""Is it fair?"""

from rollorstop.questions.fairness import chart, report
from rollorstop.questions.fairness.answer import Fairness
from rollorstop.show.view import View

Fairness.view = View(report.blocks, records=report.records, chart=chart.draw, many=True)
