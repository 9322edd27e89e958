"""How often does a player go out?"""

from rollorstop.questions.bust import chart, report
from rollorstop.questions.bust.answer import BustTable
from rollorstop.show.view import View

BustTable.view = View(report.blocks, report.data, report.records, chart.draw, many=True)
