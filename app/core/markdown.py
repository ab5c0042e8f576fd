"""Markdown as safe HTML. It may come from a model, so it brings no images and no HTML."""

import re

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markupsafe import Markup

_CJK = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_OWN_LINK = re.compile(r"(?<=\]\()(?=/[^/])")
_INSIDE_A_WORD = re.compile(r"[A-Za-z0-9]{2}")


def render(text: str) -> Markup:
    return Markup(_cleaner.clean(_parser.render(text)))


def with_base(text: str, url: str) -> str:
    """For reading elsewhere: links to paths of this site get its address."""
    return _OWN_LINK.sub(url, text)


def _emphasis(state: StateInline, silent: bool) -> bool:
    """As in CommonMark, but stars in a title stay stars, and bold needs no spaces in Chinese."""
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    is_bold = state.src.startswith("**", start)
    before, after = state.src[start - 1 : start], state.src[state.pos : state.pos + 1]
    for delimiter in state.delimiters[known:]:
        if is_bold and _CJK.search(before + after):
            delimiter.open, delimiter.close = bool(after.strip()), bool(before.strip())
        elif not is_bold and (_INSIDE_A_WORD.match(before + after) or _is_quoted(state.src, start)):
            delimiter.open = delimiter.close = False
    return True


def _is_quoted(text: str, at: int) -> bool:
    return any(
        text.rfind(opening, 0, at) > text.rfind(closing, 0, at)
        for opening, closing in ("“”", "「」")
    )


_parser = MarkdownIt("js-default", {"breaks": True}).disable("image")
_parser.inline.ruler.at("emphasis", _emphasis)
_cleaner = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"img"},
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer nofollow",
)
