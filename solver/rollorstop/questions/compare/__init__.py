"""Which house rules work best?"""

from rollorstop.questions.compare import chart, report
from rollorstop.questions.compare.answer import Rating
from rollorstop.show.view import View

Rating.view = View(report.blocks, report.data, chart=chart.draw, many=True, overall=report.overall)
