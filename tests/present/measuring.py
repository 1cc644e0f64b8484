"""Where things are on a page of a PDF, as pypdf reads it."""

import pytest

MM = 25.4 / 72
PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}


def paths(page):
    """The points of each path on a page, in millimetres from its top left corner."""
    found, points = [], []

    def visit(operator, operands, matrix, _):
        if operator in (b"m", b"l", b"c"):
            x, y = map(float, operands[-2:])
            a, b, c, d, e, f = matrix
            down = float(page.mediabox.height) - (b * x + d * y + f)
            points.append(((a * x + c * y + e) * MM, down * MM))
        elif points and operator != b"h":
            found.append(points.copy())
            points.clear()

    page.extract_text(visitor_operand_before=visit)
    return found


def centres(page):
    """The middle of each card, found by the panel inside its white border."""
    found = []
    for points in paths(page):
        xs, ys = zip(*points, strict=True)
        if (max(xs) - min(xs), max(ys) - min(ys)) == pytest.approx((58.6, 83.6), abs=0.1):
            found.append(((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2))
    return found
