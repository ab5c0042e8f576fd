"""The force of a short reply: "确认" decides a card, where "好的" may only be good manners."""

import re

_FIRM = re.compile("确认|確認|确定|批准|同意|执行|confirm|approve|go ahead|do it", re.I)
_GIVES_UP = re.compile("算了|不聊|不说了|取消|放弃|never ?mind|forget it|stop|cancel|drop it", re.I)
_REFUSES = re.compile(
    r"^(还是|先|暂时|那就|请)*(不要|不用|别|不必|先不)|^(please )?(don'?t|do not)\b", re.I
)
_ONLY_WAITS = re.compile("确认|急|着急|confirm|yet", re.I)
_LEANS = re.compile(r"^那.{1,6}呢|^(and|what about|how about)\b", re.I)
_EXCLUDES = re.compile(r"^(先|暂时?)?不(做|含|包括|考虑|要)|^(no|not|without)\b", re.I)
_LIMITS = re.compile(r"^(先|只|主要)+(做|要|有)?|^(just|only|first)\s+", re.I)


def is_firm(text: str) -> bool:
    return bool(_FIRM.search(text))


def gives_up(text: str) -> bool:
    return bool(_GIVES_UP.search(text))


def refuses(text: str) -> bool:
    """ "不要删" turns a card down, and "先别确认" only leaves it waiting."""
    return bool(_REFUSES.search(text.strip().replace("’", "'"))) and not _ONLY_WAITS.search(text)


def leans(text: str) -> bool:
    """Whether a question carries on from the last one, as "那任务呢" does."""
    return bool(_LEANS.search(text.strip()))


def things_to_do(scope: str) -> list[str]:
    """The items in a clause about scope. What it rules out is none."""
    if _EXCLUDES.search(scope):
        return []
    return [part.strip() for part in _LIMITS.sub("", scope).split("、") if part.strip()]
