"""Text that must fit a length. The ellipsis counts towards it."""


def clip(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def clip_line(text: str, longest: int) -> str:
    """On one line, with single spaces."""
    return clip(" ".join(text.split()), longest)
