"""When should I stop under a house rule of my own? The plain sheet loads none of this."""

from rollorstop.questions.sheet.variant import report
from rollorstop.questions.sheet.variant.answer import VariantSheet
from rollorstop.show.view import View

VariantSheet.view = View(report.blocks, report.data, report.records, further={"pdf": report.pdf})
