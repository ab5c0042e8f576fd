"""A phrase is a regular expression. Line breaks in it are ignored, and `{name}` is a word list."""

import re

Phrase = re.Pattern[str]


class Phrases:
    """Compiles phrases over one language's word lists."""

    def __init__(self, **words: str) -> None:
        self._words = words

    def __call__(self, phrase: str) -> Phrase:
        return re.compile(self._expand(phrase), re.IGNORECASE)

    def _expand(self, phrase: str) -> str:
        phrase = re.sub(r"\n +", "", phrase)
        return re.sub(r"\{([a-z_]+)\}", lambda m: f"(?:{self._expand(self._words[m[1]])})", phrase)
