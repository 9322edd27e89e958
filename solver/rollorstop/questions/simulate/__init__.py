"""What happens with random throws?"""

from rollorstop.questions.simulate import report
from rollorstop.questions.simulate.answer import Simulation
from rollorstop.show.view import View

Simulation.view = View(report.blocks, report.data, report.records, is_read_back=True)
