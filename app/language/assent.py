"""A plain yes, a plain no and a bare ordinal: the only words that code acts on without a reader.

The whole message must consist of them, so "好的，不过改到四点" is none.
"""

import re
from enum import Enum, auto

LONGEST = 40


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
    "|就这样|就这么办|就它了|创建"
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


def of(text: str) -> Assent | None:
    said = text[: LONGEST + 1].casefold()
    if len(said) > LONGEST or not _MARKS.fullmatch(_WORD.sub("", said)):
        return None
    meant = {_MEANINGS[word] for word in _WORD.findall(said)} - {None}
    if Assent.NO in meant:
        # "不是" and "好，算了" are left to a reader.
        return Assent.NO if meant == {Assent.NO} else None
    return Assent.FIRM if Assent.FIRM in meant else next(iter(meant), None)


def ordinal(text: str) -> int | None:
    """2 for "2", "第二个" or "the second one"."""
    found = _ORDINAL.fullmatch(text[:LONGEST].strip(" 。.!！").casefold())
    word = found and (found["zh"] or found["en"])
    return (_PLACES.get(word) or int(word)) if word else None
