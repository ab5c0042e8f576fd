"""Set phrases that code knows without a reader: yes, no, "the second", "入库" and "done!"."""

import re
from enum import Enum, auto

LONGEST_ASSENT = 40


class Assent(Enum):
    FIRM = auto()
    """ "确认" can only be about a card."""
    SOFT = auto()
    """ "好的" may be good manners, or the answer to a question."""
    NO = auto()


_WORDS = {
    Assent.FIRM: "确认|確認|确定|批准|同意|接受|执行"
    "|confirmed|confirm|approved|approve|accept|go ahead|do it",
    Assent.SOFT: "好的|好嘞|好滴|好|可以|行|没问题|没错|对|是|嗯|要|成|妥"
    "|就这样|就这个|就这么办|就它了|创建"
    "|yes|yeah|yep|yup|y|okay|ok|sure|correct|sounds good|looks good|lgtm|go for it|👌|👍|✅",
    Assent.NO: "算了|不用|不要|不了|取消|不行|不确认|不同意|拒绝|谢绝|不需要|放弃|当我没说|不|否"
    "|nope|nah|no need|no|never mind|nevermind|cancel that|cancel|forget it|forget that|not now"
    "|reject|decline|skip it|scratch that|❌|👎",
    None: "那|还是|先|暂时|的|了|吧|啊|呀|哈|啦|谢谢|立项|actually|please|thank you|thanks",
}
_MEANINGS = {word: assent for assent, words in _WORDS.items() for word in words.split("|")}
_WORD = re.compile(
    "|".join(
        rf"(?<![a-z]){word}(?![a-z])" if word.isascii() else word
        for word in sorted(_MEANINGS, key=len, reverse=True)
    )
)
_MARKS = re.compile(r"[\s，,。.！!~～…\ufe0f🏻-🏿]*")
_ORDINAL = re.compile(
    r"(?:选|就|要)?第?(?P<zh>[1-9一二三])[个项]?吧?|(?:the )?(?P<en>first|second|third)(?: one)?"
)
_PLACES = {"一": 1, "二": 2, "三": 3, "first": 1, "second": 2, "third": 3}


def assent_of(text: str) -> Assent | None:
    """The whole message must consist of such words, so "好的，不过改到四点" is none."""
    said = text[: LONGEST_ASSENT + 1].casefold()
    if len(said) > LONGEST_ASSENT or not _MARKS.fullmatch(_WORD.sub("", said)):
        return None
    meant = {_MEANINGS[word] for word in _WORD.findall(said)} - {None}
    if Assent.NO in meant:
        # "不是" and "好，算了" are left to a reader.
        return Assent.NO if meant == {Assent.NO} else None
    return Assent.FIRM if Assent.FIRM in meant else next(iter(meant), None)


def ordinal(text: str) -> int | None:
    """2 for "2", "第二个" or "the second one"."""
    found = _ORDINAL.fullmatch(text[:LONGEST_ASSENT].strip(" 。.!！").casefold())
    word = found and (found["zh"] or found["en"])
    return (_PLACES.get(word) or int(word)) if word else None


_NAMED = r"[「“\"『](?P<words>.+)[」”\"』]"
_ENTRY = r"[「“\"《]?(?P<entry>[^「“\"《」”》:：\n]{1,80}?)[」”\"》]?"
_AFTER = r"(?:\s*[:：]\s*(?P<after>.+)|[。.!！~\s]*)"
_ZH_THIS = (
    r"(?:(?:这|那|上面|以上|刚才|上一|最后|你|它|本次)[的个条段份些句次一]*){0,2}"
    r"(?:结论|内容|回答|答案|消息|草稿|决定|总结|讨论|方案|结果|信息|认识|话)?"
)
_ZH = (
    r"(?:好的?|可以|那就?|请|麻烦你?|[帮给]我们?|直接|现在|先|[，, ])*"
    rf"(?:[把将]?(?:{_NAMED}|{_ZH_THIS})|[把将](?P<bare>[^:：\n]{{2,300}}?))[也都，, ]*"
    r"(?:(?:整理)?入一?下?库|(?:保?存|记录?|写|放|加|添加|补充|追加|收录?|整理|沉淀|归档)[到进入至]"
    rf"知识库(?:[里中]?的?(?:条目)?{_ENTRY}(?:条目)?)??[里中]?)(?:一下|吧|[，, ]*谢谢)*{_AFTER}"
)
_EN_THIS = (
    r"(?:this|that|it|the above|(?:this|that|the|your)(?: last| above)? "
    r"(?:answer|reply|message|draft|decision|conclusion|summary|result|insight))"
)
_EN = (
    r"(?:(?:ok|okay|yes|great|please|now|just|let['’]s),? )*(?:save|add|put|keep|store|file|append)"
    rf"(?: {_NAMED}| {_EN_THIS}| (?P<bare>[^:\n]{{2,300}}?))?? (?:to|in|into) "
    rf"(?:the |my |our )?(?:knowledge ?base|knowledge|kb)(?: entry {_ENTRY})?(?:,? please)?{_AFTER}"
)
_FORMS = [re.compile(form, re.I | re.S) for form in (_ZH, _EN)]
_DOUBT = re.compile(
    r"[不别没勿吗呢么?？]|是否|如果|已经|\b(?:not|nothing|none|never|if|whether)\b|n['’]t", re.I
)
_KNOWLEDGE = re.compile("知识库|knowledge|kb", re.I)
_LONGEST = 8000


def words_to_keep(text: str) -> str | None:
    """What a request to keep knowledge ("入库：…") says to keep, which may be nothing.

    The whole message must be the request, so a negation, a question or a report gives None.
    """
    if not ("库" in text or _KNOWLEDGE.search(text)):
        return None
    text = text.strip()
    found = next(filter(None, (form.fullmatch(text[:_LONGEST]) for form in _FORMS)), None)
    if found is None:
        return None
    after = text[found.start("after") :] if found["after"] else None
    bare, entry = found["bare"], found["entry"]
    # Goods are also "入库", so unquoted words need the knowledge base to be named.
    if bare and (_DOUBT.search(bare) or not _KNOWLEDGE.search(text)):
        return None
    if entry and text[found.start("entry") - 1] not in '「“"《' and not _is_a_title(found, entry):
        return None
    return after or found["words"] or bare or ""


def _is_a_title(found: re.Match[str], words: str) -> bool:
    """Unquoted, it needs "的" or "entry" before it, or it is just the rest of a sentence."""
    lead = found.string[: found.start("entry")].lower()
    is_remark = _DOUBT.search(words) or re.search("[，,了是哪啥]|怎", words)
    return lead.endswith(("的", "条目", "entry ")) and not is_remark


_FIRST_PERSON = re.compile(
    r"(我已经?|已经?[为帮给][你您])[为帮给你您]{0,2}"
    r"(创建|添加|安排|删除|修改|取消|设置|记下|挪|改|约|排)"
    r"|^(已(经|成功)?(创建|添加|安排|删除|修改|取消|设置)|(安排|改|加|设|约|排)好了|搞定)"
    r"|\bI(['’]ve| have)?( just| now)? (created|added|scheduled|deleted|moved|cancell?ed|booked)\b"
    r"|^(all )?(done|booked|scheduled|set)[.!,]",
    re.I | re.M,
)
_ANY_COMPLETION = re.compile(
    r"已|[好上完]了|搞定|生效"
    r"|\b(done|booked|all set|scheduled|added|confirmed|moved|saved|created)\b",
    re.I,
)


def claims_a_write(text: str) -> bool:
    """Whether a model says that it has changed something, which only a card can do."""
    return bool(_FIRST_PERSON.search(text))


def could_mean_it_has_run(text: str) -> bool:
    """The stricter test, for a reply about a card that still waits."""
    return claims_a_write(text) or bool(_ANY_COMPLETION.search(text))
