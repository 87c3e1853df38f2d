"""A link as a QR code in letters, to be shown light on dark."""

HALF_BLOCKS = "█▀▄ "


def qr_rows(link: str, compact: bool = True) -> list[str]:
    """Two modules to a letter if `compact`, and else in ASCII."""
    import segno

    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    if not compact:
        return ["".join("  " if dark else "##" for dark in row) for row in rows]
    rows.append([1] * len(rows[0]))
    return [
        "".join(HALF_BLOCKS[2 * upper + lower] for upper, lower in zip(above, below, strict=True))
        for above, below in zip(rows[::2], rows[1::2], strict=True)
    ]
