"""Why roll, or why stop?"""

from rollorstop.questions.explain import chart, report
from rollorstop.questions.explain.answer import Explanation
from rollorstop.show.view import View

Explanation.view = View(report.blocks, report.data, report.records, chart.draw)
