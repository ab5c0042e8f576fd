"""Asking for something to be kept as knowledge: "入库", "save this to the knowledge base"."""

import re
from dataclasses import dataclass

_NAMED = r"[「“\"『](?P<words>.+)[」”\"』]"
_ENTRY = r"[「“\"《]?(?P<entry>[^「“\"《」”》:：\n]{1,80}?)[」”\"》]?"
_AFTER = r"(?:\s*[:：]\s*(?P<after>.+)|[。.!！~\s]*)"

_ZH_THIS = (
    r"(?:(?:这|那|上面|以上|刚才|上一|最后|你|它|本次)[的个条段份些句次一]*){0,2}"
    r"(?:结论|内容|回答|答案|消息|草稿|决定|总结|讨论|方案|结果|信息|认识|话)?"
)
_ZH = (
    r"(?:好的?|可以|那就?|请|麻烦你?|[帮给]我们?|直接|现在|先|[，, ])*"
    rf"(?:[把将]?(?:{_NAMED}|(?P<this>{_ZH_THIS}))|[把将](?P<bare>[^:：\n]{{2,300}}?))[也都，, ]*"
    r"(?:(?:整理)?入一?下?库|(?:保?存|记录?|写|放|加|添加|补充|追加|收录?|整理|沉淀|归档)[到进入至]"
    rf"知识库(?:[里中]?的?(?:条目)?{_ENTRY}(?:条目)?)??[里中]?)(?:一下|吧|[，, ]*谢谢)*{_AFTER}"
)
_EN_THIS = (
    r"(?:this|that|it|the above|(?:this|that|the|your)(?: last| above)? "
    r"(?:answer|reply|message|draft|decision|conclusion|summary|result|insight))"
)
_EN = (
    r"(?:(?:ok|okay|yes|great|please|now|just|let['’]s),? )*(?:save|add|put|keep|store|file|append)"
    rf"(?: {_NAMED}| (?P<this>{_EN_THIS})| (?P<bare>[^:\n]{{2,300}}?))?? (?:to|in|into) "
    rf"(?:the |my |our )?(?:knowledge ?base|knowledge|kb)(?: entry {_ENTRY})?(?:,? please)?{_AFTER}"
)
_FORMS = [re.compile(form, re.I | re.S) for form in (_ZH, _EN)]
_DOUBT = re.compile(
    r"[不别没勿吗呢么?？]|是否|如果|已经|\b(?:not|nothing|none|never|if|whether)\b|n['’]t", re.I
)
_KNOWLEDGE = re.compile("知识库|knowledge|kb", re.I)
_DRAFT = re.compile("草稿|draft", re.I)
_ANSWER = re.compile("回答|答案|结果|answer|reply|result", re.I)
_LONGEST = 8000


@dataclass(frozen=True)
class Wish:
    words: str | None
    """What to keep, if the message itself says it."""
    entry: str | None
    """The title of the entry to add to."""
    means_draft: bool
    means_answer: bool


def wish(text: str) -> Wish | None:
    """The whole message must be the request, so a negation, a question or a report is none."""
    if not ("库" in text or _KNOWLEDGE.search(text)):
        return None
    text = text.strip()
    found = next(filter(None, (form.fullmatch(text[:_LONGEST]) for form in _FORMS)), None)
    if found is None:
        return None
    after = text[found.start("after") :] if found["after"] else None
    bare, entry, this = found["bare"], found["entry"], found["this"] or ""
    # Goods are also "入库", so unquoted words need the knowledge base to be named.
    if bare and (_DOUBT.search(bare) or not _KNOWLEDGE.search(text)):
        return None
    if entry and text[found.start("entry") - 1] not in '「“"《' and not _is_a_title(found, entry):
        return None
    return Wish(
        after or found["words"] or bare,
        entry,
        bool(_DRAFT.search(this)),
        bool(_ANSWER.search(this)),
    )


def _is_a_title(found: re.Match[str], words: str) -> bool:
    """Unquoted, it needs "的" or "entry" before it, or it is just the rest of a sentence."""
    lead = found.string[: found.start("entry")].lower()
    is_remark = _DOUBT.search(words) or re.search("[，,了是哪啥]|怎", words)
    return lead.endswith(("的", "条目", "entry ")) and not is_remark
