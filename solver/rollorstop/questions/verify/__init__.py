"""Are a simulator's numbers right, and if not, why?"""

from rollorstop.questions.verify import chart, report
from rollorstop.questions.verify.verdict import Verification
from rollorstop.show.view import View

Verification.view = View(report.blocks, report.data, report.records, chart.draw)
