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
_KICKS_OFF = re.compile(
    r"(好的?|行|可以|没问题|ok|yes)?[，, ]*(那|就|请|帮我们?|现在|直接|正式|确认|可以)*"
    r"((按照?|照|把)(这个|这份|这样|上面的?|它)?(草稿|方案)?)?立项[吧了]?"
    r"|((ok|yes|please|let['’]s)[, ]+)*kick ((it|this) )?off(,? please)?",
    re.I,
)
_ASKS_PROGRESS = re.compile(
    r"(那|现在|目前|这个|这件事|项目|我们|的)*(进展|进度)(如何|怎么?样|到哪儿?|呢)?了?"
    r"|(how(['’]s| is) (it|this|the project) going|(what(['’]s| is) the |any )?(progress|status))",
    re.I,
)
_ASKS_WHO = re.compile(
    r"谁来?(做|负责|接|干)?(这个)?(更|最|比较)?(合适|适合)|(该|应该|可以)(分配?|交|派)给谁|(分配?|交|派)给谁(更|比较)?好"
    r"|推荐.{0,4}(负责人|人选)"
    r"|\bwho(['’]s| is| would be) (the )?(best|right|better) (for|to|person|fit|suited)"
    r"|\bwho should (do|take|own|handle|(i|we) (assign|give))",
    re.I,
)
_LOOKS_BACK = re.compile(r"按照?上面|上面(的|说的)|\b(as|the) above\b", re.I)
_POINTS = re.compile(r"这个|那个|这件事|这条|上面|\b(this|that|above)\b", re.I)
_NEW_NEED = re.compile(
    r"(想|打算|计划|准备|需要)要?再?(做|搞|办|弄|建|开发|组织|策划|举办)一?[个场次套份款]|另一件事|换个话题"
    r"|\b(want|like|plan|need) to (build|make|create|organi[sz]e|launch|run|start) an?\b",
    re.I,
)
_ENDINGS = " \n。.！!？?~"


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


def kicks_off(text: str) -> bool:
    """The whole message must say it: "先不立项" and "可以立项吗" do not."""
    return bool(_KICKS_OFF.fullmatch(text.strip(" \n。.！!~")))


def asks_progress(text: str) -> bool:
    return bool(_ASKS_PROGRESS.fullmatch(text.strip(_ENDINGS)))


def asks_who(text: str) -> bool:
    return bool(_ASKS_WHO.search(text))


def looks_back(text: str) -> bool:
    return bool(_LOOKS_BACK.search(text))


def points(text: str) -> bool:
    return bool(_POINTS.search(text))


def raises_a_need(text: str) -> bool:
    return bool(_NEW_NEED.search(text))


def things_to_do(scope: str) -> list[str]:
    """The items in a clause about scope. What it rules out is none."""
    if _EXCLUDES.search(scope):
        return []
    return [part.strip() for part in _LIMITS.sub("", scope).split("、") if part.strip()]
