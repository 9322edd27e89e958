"""What does a house rule of one's own do to a round?"""

from rollorstop.questions.variant import report
from rollorstop.questions.variant.answer import VariantResult
from rollorstop.show.view import View

VariantResult.view = View(report.blocks, report.data, report.records)
