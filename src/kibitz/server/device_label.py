"""What a device is called in its person's list."""

# The first that fits, since each browser also names those that it descends from.
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "Chromebook",
    "Macintosh": "Mac",
    "Linux": "Linux",
}
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "Safari/": "Safari",
}


def device_label(user_agent: str) -> str:
    """Such as "Android, Firefox". Empty for a program."""
    found = (
        next((name for mark, name in names.items() if mark in user_agent), "")
        for names in (_SYSTEMS, _BROWSERS)
    )
    return ", ".join(filter(None, found))
