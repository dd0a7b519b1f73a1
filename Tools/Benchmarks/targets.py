"""A figure as a table shows it: marked if it misses its target. A miss fails no run, since times are the machine's."""


def marked(text: str, is_met: bool) -> str:
    return text if is_met else f"{text} (missed)"
