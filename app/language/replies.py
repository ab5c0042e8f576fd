"""The force of a short reply: "确认" decides a card, where "好的" may only be good manners."""

import re

from app.language import masks, needs

_FIRM = re.compile("确认|確認|确定|批准|同意|执行|confirm|approve|go ahead|do it", re.I)
_GIVES_UP = re.compile("算了|不聊|不说了|取消|放弃|never ?mind|forget it|stop|cancel|drop it", re.I)
_REFUSES = re.compile(
    r"^(还是|先|暂时|那就|请)*(不要|不用|别|不必|先不)|^(please )?(don'?t|do not)\b", re.I
)
_ONLY_WAITS = re.compile("确认|急|着急|confirm|yet", re.I)
_LEANS = re.compile(r"^那.{1,6}呢|^(and|what about|how about)\b", re.I)
_EXCLUDES = re.compile(r"^(先|暂时?)?不(做|含|包括|考虑|要)|^(no|not|without)\b", re.I)
_LIMITS = re.compile(
    r"^(先|只|主要)+(做|要|有)?|^(需?要|得)做|^(包括|包含)|^(just|only|first|and|start with)\s+",
    re.I,
)
_ADDS = re.compile(
    r"^(另外|再|最后)?(还有|以及|加上|外加|还[要得][有做]?)(就是)?(一个)?"
    r"|^(plus|as well as|and also)\s+",
    re.I,
)
_LAST_OF_A_LIST = re.compile(r"(、[^、]{2,}?)(?:和|以及|还有)(?=[^、]{2,}$)")
_ITEM_GAP = re.compile(r"、| and (?=an? |the )")
_CLAUSE_GAP = re.compile(r"[，,。.！!~\n]+")
_PLEASANTRY = re.compile(
    r"(好的?|行|可以的?|没问题|不错|挺好的?|嗯|那?就这样|差不多|谢谢|辛苦|麻烦|[了吧啦你])+"
    r"|(ok(ay)?|yes|sure|great|(looks|sounds) (good|great)|thanks|thank you|please| )+",
    re.I,
)
_KICKS_OFF = re.compile(
    r"(好的?|行|没问题|那|就|请|帮我们?|我们|咱们|现在|直接|正式|确认|同意|批准|可以| )*"
    r"((按照?|照|把)?(这个|这份|这样|上面的?|它)?(草稿|方案|需求|项目)?)(可以|就|直接|正式){0,3}"
    r"(立个?项|启动项目)[吧了]?"
    r"|((ok|yes|please|let['’]s|go ahead and) )*"
    r"(kick ((it|this) )?off( (the|this) (project|plan))?|(start|launch) (the|this) project)",
    re.I,
)
_ASKS_FOR_DRAFT = re.compile(
    r"(好的?|那|就|先|请|麻烦|你|能不能|能|可以|[帮给]我们?|直接|现在|把(这个|这些|它|上面的?)| )*"
    r"(整理|生成|写|出|起|弄|做|来)(一下)?[成出]?一?[个份版]?(需求)?草[稿案](出来|看看|[吧吗呗])*"
    r"|((ok|yes|please|just|let['’]s|(can|could) you|go ahead and) )*"
    r"((write|make|create|prepare|give me)( (it|this|that))?( up)?( as| into)? (a|the) draft"
    r"|(draft|write) (it|this|that)( up)?)( now| please| for (me|us))*",
    re.I,
)
_CHANGES_DRAFT = re.compile(
    r"草稿[里中].{0,30}(去掉|删|改|换)|^(修改|改一?下|编辑)草稿$"
    r"|^(please )?((remove|delete|drop|change) .{1,60} (from|in)|edit|change) the draft$",
    re.I,
)
_ASKS_IF_DONE = re.compile(
    "那?(?:这个|那个|这件事|它)?(?:已经)?(?:做完|做好|完成|执行|落实|搞定)了(?:吗|没有?)"
    "|(?:is|has) (?:it|that|this) (?:been )?(?:done|finished|implemented)(?: yet)?",
    re.I,
)
_ASKS_PROGRESS = re.compile(
    r"(那|现在|目前|这个|这件事|项目|我们|咱们|的|(汇报|说|看|同步)一?下)*"
    r"((进展|进度)(如何|怎么?样|咋样|到哪[儿里]?|呢)?|(做|进行)到哪(一步|[儿里])?|做得怎么样)[了啊呀啦]*"
    r"|how(['’]s| is) (it|this|the (project|plan)) (going|coming along)|how are we doing"
    r"|where are we( on this)?"
    r"|(what(['’]s| is) the |any )?(progress|status)( update)?"
    r"( (of|on) (this|the (project|plan)))?",
    re.I,
)
_TELLS_NOTHING = re.compile(
    r"(我们?|这个|暂时|还|也)*(不知道|不清楚|不确定|没想好|没定|随便|都行|再说|没有)[吧啊呢了]?"
    r"|(大家|你们?)(觉得|看)(怎么样|如何|呢)|(大家|你们?)怎么看"
    r"|(i |we )?(don['’]?t know|have no idea)( yet)?|(i['’]m )?not sure( yet)?|no idea|none"
    r"|what do you( all)? think|(any )?thoughts",
    re.I,
)
_TOO_BIG = re.compile(
    r"范围.{0,3}[太点]大|(缩小|收窄).{0,2}范围|\bscope is too (big|broad|wide)", re.I
)
_BOOKS = re.compile(r"预?[订定约]|安排|(book|schedule|reserve|arrange)\b", re.I)
_ASKS_WHO = re.compile(
    r"谁来?(做|负责|接|干)?(这个)?(更|最|比较)?(合适|适合)|(该|应该|可以)(分配?|交|派)给谁"
    r"|给谁(做|负责)?(更|最|比较)?好"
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
_ASKS_WHY = re.compile(
    r"为什么|为啥|为何|原因|理由|怎么[就又]?[改换不]|\b(why|reasons?|how come)\b", re.I
)
_RESOURCES = re.compile(
    r"预算|经费|人手|人力|[\d百千万][块元]|只有.{1,3}个?人|[$¥€£]"
    r"|\b(budget|money|dollars|yuan|staff|of us)\b",
    re.I,
)
_TIMING = re.compile(
    r"[快早急前内底初天周月年号末假]|学期|开学|时间|时候|期限|随时"
    r"|\b(asap|soon\w*|by|before|until|within|after|end|next|this|in|when\w*|any ?time|deadline"
    r"|rush|hurry|urgent|today|tomorrow)\b|^(?!.*\bfor\b).*\b(day|week|month|year|term)s?\b",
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
    return bool(_KICKS_OFF.fullmatch(_without_pleasantries(text)))


def asks_for_draft(text: str) -> bool:
    return bool(_ASKS_FOR_DRAFT.fullmatch(_without_pleasantries(text.strip(_ENDINGS))))


def changes_draft(text: str) -> bool:
    return bool(_CHANGES_DRAFT.search(text.strip(_ENDINGS)))


def _without_pleasantries(text: str) -> str:
    clauses = filter(None, map(str.strip, _CLAUSE_GAP.split(text)))
    return "，".join(clause for clause in clauses if not _PLEASANTRY.fullmatch(clause))


def tells_nothing(clause: str) -> bool:
    return bool(_TELLS_NOTHING.fullmatch(clause))


def finds_too_big(text: str) -> bool:
    return bool(_TOO_BIG.search(text))


def books(title: str) -> bool:
    return bool(_BOOKS.match(title))


def asks_progress(text: str, of: str = "") -> bool:
    """`of` is the name of a need, which may stand where "这个" would."""
    if of:
        text = text.replace(of, "this" if text.isascii() else "这个")
    return bool(_ASKS_PROGRESS.fullmatch(text.strip(_ENDINGS)))


def asks_if_done(text: str) -> bool:
    """About the progress of something that it does not name."""
    return asks_progress(text) or bool(_ASKS_IF_DONE.fullmatch(text.strip(_ENDINGS)))


def asks_who(text: str) -> bool:
    return bool(_ASKS_WHO.search(text))


def asks_why(text: str) -> bool:
    return bool(_ASKS_WHY.search(text))


def could_say_when(clause: str) -> bool:
    """Loosely, as "越快越好" does."""
    return bool(_TIMING.search(clause[: masks.MOST]))


def is_about_resources(clause: str) -> bool:
    return bool(_RESOURCES.search(clause))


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
    scope = _LIMITS.sub("", _ADDS.sub("", scope))
    if named := needs.parts(scope):
        return named
    listed = _LAST_OF_A_LIST.sub(r"\1、", scope)
    return [part.strip() for part in _ITEM_GAP.split(listed) if part.strip()]
