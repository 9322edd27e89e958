"""Who won, and which decisions on the scoresheet cost something?"""

from rollorstop.questions.score import chart, report
from rollorstop.questions.score.answer import Review
from rollorstop.show.view import View

Review.view = View(report.blocks, report.data, report.records, chart.draw)
