"""Drawn dice for the PDF, in black and white."""

from collections.abc import Sequence

from reportlab.platypus import Flowable

from rollorstop.render.poster.pdf_fonts import BOLD
from rollorstop.render.poster.pips import PIPS

GAP = 0.16  # between dice, as a part of their size


class DiceRow(Flowable):
    """Dice in rows, as large as fits. Those above `safe` are filled black: they go out."""

    def __init__(self, faces: Sequence[int], size: float, per_row: int = 6, safe: int | None = None) -> None:
        super().__init__()
        self._faces, self._largest, self._safe = faces, size, safe
        self._per_row = max(1, min(per_row, len(faces)))
        self.hAlign = "CENTER"

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:  # noqa: N803 (reportlab's names)
        across, down = self._per_row, -(-len(self._faces) // self._per_row)
        self._size = min(self._largest, aW / (across * (1 + GAP) - GAP))
        self.width, self.height = (self._size * (count * (1 + GAP) - GAP) for count in (across, max(down, 1)))
        return self.width, self.height

    def draw(self) -> None:
        size, canvas = self._size, self.canv
        canvas.setLineWidth(size / 18)
        for place, face in enumerate(self._faces):
            row, column = divmod(place, self._per_row)
            left, bottom = column * size * (1 + GAP), self.height - size - row * size * (1 + GAP)
            goes_out = self._safe is not None and face > self._safe
            canvas.setFillGray(0)
            canvas.roundRect(left, bottom, size, size, size / 6, fill=goes_out)
            canvas.setFillGray(int(goes_out))
            if face in PIPS:
                for x, y in PIPS[face]:
                    canvas.circle(left + size * x, bottom + size * (1 - y), size * 0.095, stroke=0, fill=1)
            else:
                text = str(face) if face < 10**4 else "big"
                height = size * min(0.62, 1.15 / len(text))
                canvas.setFont(BOLD, height)
                canvas.drawCentredString(left + size / 2, bottom + size / 2 - height * 0.36, text)
