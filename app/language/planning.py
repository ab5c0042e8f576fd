"""Asking for the week to be planned: "帮我排一下这周", "plan my week"."""

import re
from datetime import datetime, timedelta

from app.language.reading import Act, Reading, Verb

_ZH_WEEK = (
    r"(?:(?P<next>下个?)|(?P<two>(?:这|未来|接下来)的?[两2]个?)|这一?个?|本|(?:未来|接下来)的?一个?|一)"
    r"(?:周|星期|礼拜)|(?:未来|接下来)的?[七7]天"
)
_ZH_WORK = r"(?:所有的?|全部的?)?(?:任务|待办|事情?|日程|时间表?|计划|安排|工作|学习|作业)"
_ZH_VERB = r"(?:重新|自动|好好)?(?:安排|规划|计划|重排|排){1,2}(?:一?下|一排|好|个)??"
_ZH_LEAD = (
    r"(?:好的?|那就?|请|麻烦|你|能不能|能否|可不可以|能|可以|[帮给替]我|帮忙|我想|再|先|[，, ])*"
)
_ZH_WHAT = rf"(?:我的?)?(?:{_ZH_WEEK})(?:的?{_ZH_WORK})?"
_ZH_END = r"(?:一?下)?(?:[吧呗啊呀]|好?[吗么]|[，, ]*谢谢)*"
_EN_LEAD = (
    r"(?:(?:ok|okay|hey|please|now|just|let['’]s|help me(?: to)?|(?:can|could|would) you),? )*"
)
_EN_VERB = r"(?:re-?)?(?:plan|schedule|organi[sz]e|arrange|lay out|sort out|map out)(?: out)?"
_EN_WORK = r"(?:all )?(?:my|the) (?:tasks|work|to-?dos|time|schedule)"
_EN_WEEK = (
    r"(?:(?:my )?(?P<next>next) week|(?:my|the) (?P<two>next (?:two|2)) weeks"
    r"|(?:my|this|the)(?: whole| coming)? week(?: ahead)?|(?:my|the) next (?:7|seven) days)"
)
_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"{_ZH_LEAD}{_ZH_VERB}{_ZH_WHAT}{_ZH_END}",
        # Without "把", "帮我" or "一下", "这周的安排" is a question.
        rf"(?=.*(?:[把将帮]|一下|一排|重))(?!.*的(?:安排|计划|规划)[吧呗啊呀吗么]*$)"
        rf"{_ZH_LEAD}[把将]?{_ZH_WHAT}都?(?:[帮给]我)?{_ZH_VERB}{_ZH_END}",
        rf"{_ZH_LEAD}{_ZH_VERB}(?:我的)?(?:所有|全部)?的?(?:任务|待办){_ZH_END}",
        rf"{_EN_LEAD}{_EN_VERB} (?:{_EN_WORK} (?:for )?)?{_EN_WEEK}(?:['’]s (?:tasks|work))?"
        r"(?: again| for me|,? please)*",
        rf"{_EN_LEAD}{_EN_VERB} (?:all )?my (?:tasks|to-?dos)(?: again| for me|,? please)*",
    )
]
_LONGEST = 80


def request(text: str, now: datetime) -> Reading | None:
    """The whole message must be the request. `duration` is set when it reaches past seven days."""
    bare = text.strip().rstrip("。.！!~～？? ")
    if len(bare) > _LONGEST:
        return None
    found = next(filter(None, (form.fullmatch(bare) for form in _FORMS)), None)
    if found is None:
        return None
    parts, days = found.groupdict(), None
    if parts.get("two") or parts.get("next"):
        days = timedelta(days=14 - (now.weekday() if parts["next"] else 0))
    return Reading(act=Act.COMMAND, verb=Verb.PLAN_WEEK, duration=days)
