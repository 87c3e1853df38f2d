"""A pad as CSV."""

import io

from kibitz.pad.rounds import answers_of
from kibitz.pad.sheet import Sheet
from kibitz.ratings.csv_files import write_rows


def csv_of(sheet: Sheet) -> bytes:
    """A row for each player in each scored round. What the game asks follows the fixed columns."""
    names, rows = sheet.pad.names, []
    for number, one in enumerate(sheet.rounds, 1):
        if one.deal is None or one.line is None:
            break
        answers = answers_of(one.entries, sheet.scorer)
        for seat, points in enumerate(one.line.points):
            if points is None:
                continue
            row: dict[str, object] = {
                "round": number,
                "hand_size": one.deal.hand_size,
                "name": names[seat],
                "dealer": seat == one.deal.dealer,
                "points": points,
                "total": one.line.totals[seat],
                "place": sheet.ranks[seat] + 1 if sheet.finished else None,
            }
            for question in (asked.question for asked in one.asked):
                kind, _dot, place = question.key.partition(".")
                answer = answers[question.key]
                if question.seat == seat or (question.seat is None and not question.names_seat):
                    row[kind] = answer
                elif question.names_seat and answer == seat:
                    row[kind] = int(place or 0) + 1
            rows.append(row)
    text = io.StringIO()
    write_rows(["round", "hand_size", "name", "dealer", "points", "total", "place"], rows, text)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles umlauts.
