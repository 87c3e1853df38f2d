"""Builds HTML in which every string is text, unless it was made here."""

from html import escape


class Html(str):
    """Markup that is safe as it stands."""


def joined(*parts: str | None) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(part or "") for part in parts))


def tag(element: str, /, *children: str | None, **attributes: object) -> Html:
    """`class_` and `aria_label` give class and aria-label. None leaves an attribute out."""
    spelled = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    end = "" if element == "meta" else f"</{element}>"
    return Html(f"<{element}{spelled}>{joined(*children)}{end}")
