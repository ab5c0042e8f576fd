"""The words of a message that say what it is about."""

import re
import unicodedata
from itertools import pairwise

MOST_KEYWORDS = 12
READ_LENGTH = 400

_ONLY_TALK = re.compile(
    r"""[你我他她它咱]们?|[这那哪][个些样么里边]?|[怎什]么样?|为什么|如何|觉得|认为|知道|可以|可能
    |应该|需要|[想要]做|一[个下些点]|有没有|是不是|能不能|没有|还是|就是|但是|因为|所以|如果|然后
    |已经|现在|之前|上次|刚才|[今明昨]天|事情|问题|东西|确认|确定|谢谢|好的|[的了吗呢吧啊呀嘛是很也都把帮请]
    |\b(?:a|about|again|all|also|am|an|and|any|are|as|at|be|been|build|but|by|can|confirm|could|did
    |do|does|for|from|get|good|had|has|have|he|her|his|how|i|if|in|is|it|its|just|know|let|like|ll
    |make|me|more|my|need|no|not|now|of|ok|okay|on|or|our|please|really|say|she|should|so|some|still
    |thanks|that|the|their|them|then|there|they|things?|think|this|to|today|tomorrow|us|ve|very|want
    |was|we|were|what|when|where|which|who|why|will|with|would|yes|you|your)\b|\W""",
    re.VERBOSE | re.IGNORECASE,
)
_ANY_REPLY = re.compile(
    r"""任务|日程|提醒|计划|创建|添加|安排|时间|截止|小时|分钟|[上下]午|晚上|[本下上]?周[一二三四五六日]
    |\b(?:add|create|deadline|due|events?|hours?|minutes?|plans?|remind|tasks?|time|week)\b""",
    re.VERBOSE,
)
_HAN = "\u3400-\u9fff"
_TERM = re.compile(f"(?=([{_HAN}]{{2}}))|([^\\W_{_HAN}]{{3,}})")
_TOKEN = re.compile(r"[一-鿿]|[a-z]+-?\d+(?:\.\d+)*|\d+(?:\.\d+)*|[^\W\d_一-鿿]+")


def terms(text: str) -> frozenset[str]:
    """All that would show another text to repeat this one: words, and pairs of characters."""
    folded = _ANY_REPLY.sub(" ", unicodedata.normalize("NFKC", text).casefold())
    return frozenset(pair or word for pair, word in _TERM.findall(_ONLY_TALK.sub(" ", folded)))


def keywords(text: str) -> list[str]:
    stretches = _ONLY_TALK.split(text[:READ_LENGTH])
    words = (word for stretch in stretches for word in _words(stretch) if len(word) > 1)
    return list(dict.fromkeys(words))[:MOST_KEYWORDS]


def stretches(text: str) -> list[str]:
    """The runs between words that any talk has."""
    return list(filter(None, _ONLY_TALK.split(text[:READ_LENGTH])))


def _words(text: str) -> list[str]:
    """Neighbouring characters stand in for Chinese words."""
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())
    neighbours = pairwise([*(token.replace("-", "") for token in tokens), ""])
    return [a if a.isascii() else a + b for a, b in neighbours if a.isascii() or not b.isascii()]
