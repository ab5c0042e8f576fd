"""Markdown as safe HTML, or as text. It may come from a model, so it brings no images or HTML."""

import re
from dataclasses import dataclass

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup

_CJK = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_OWN_LINK = re.compile(r"(?<=\]\()(?=/[^/])")
_SCHEMES = ("http", "https", "mailto")
_INSIDE_A_WORD = re.compile(r"[A-Za-z0-9]{2}")


def render(text: str) -> Markup:
    return Markup(_cleaner.clean(_parser.render(text)))


def with_base(text: str, url: str) -> str:
    """For reading elsewhere: links to paths of this site get its address."""
    return _OWN_LINK.sub(url, text)


def as_text(text: str, *, bold_and_links: bool = False) -> str:
    """For a chat that shows no other Markdown. A table becomes a list, and code is indented."""
    writer = _TextWriter(re.split(r"\r\n?|\n", text), bold_and_links)
    return "\n".join(writer.blocks(SyntaxTreeNode(_parser.parse(text)))) or text


@dataclass(frozen=True)
class _TextWriter:
    source: list[str]
    bold_and_links: bool

    def blocks(self, parent: SyntaxTreeNode) -> list[str]:
        """Blank lines stay where the source has them."""
        lines: list[str] = []
        for node in parent.children:
            if lines and node.map and not self.source[node.map[0] - 1].strip("> "):
                lines.append("")
            lines += self._block(node)
        return lines

    def _block(self, node: SyntaxTreeNode) -> list[str]:
        match node.type:
            case "paragraph":
                return self._inline(node).split("\n")
            case "heading":
                return [self._bold(self._inline(node))]
            case "fence" | "code_block":
                return [f"    {line}" for line in node.content.splitlines()]
            case "hr":
                return ["———"]
            case "blockquote":
                return [f"│ {line}" for line in self.blocks(node)]
            case "list_item":
                first, *rest = self.blocks(node) or [""]
                marker = f"{node.info}." if node.info else "-"
                return [f"{marker} {first}", *(line and f"    {line}" for line in rest)]
            case "table":
                rows = (row for part in node.children for row in part.children)
                head, *body = ([self._inline(cell) for cell in row.children] for row in rows)
                return [_row(head, cells) for cells in body] or [" · ".join(head)]
            case _:
                return self.blocks(node)

    def _inline(self, node: SyntaxTreeNode) -> str:
        inner = "".join(map(self._inline, node.children))
        match node.type:
            case "text" | "code_inline":
                return node.content
            case "softbreak" | "hardbreak":
                return "\n"
            case "strong":
                return self._bold(inner)
            case "s":
                return f"~~{inner}~~"  # Without the marks it would read as still true.
            case "link":
                return self._link(inner, str(node.attrs["href"]))
            case _:
                return inner

    def _bold(self, text: str) -> str:
        return f"**{text.replace('**', '')}**" if self.bold_and_links and text else text

    def _link(self, label: str, url: str) -> str:
        if url.partition(":")[0] not in _SCHEMES or label == url:
            return label
        fits = self.bold_and_links and label and set(label).isdisjoint("[]")
        return f"[{label}]({url})" if fits else f"{label} ({url})"


def _row(head: list[str], cells: list[str]) -> str:
    pairs = zip(head, cells, strict=True)
    return "- " + " · ".join(f"{name}: {cell}" if name else cell for name, cell in pairs if cell)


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
    url_schemes=set(_SCHEMES),
    link_rel="noopener noreferrer nofollow",
)
