"""Chinese days, periods and recurrence."""

import re
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

from app.language.numbers import ZH as N
from app.language.numbers import number
from app.language.times import days
from app.language.times.grammar import Grammar, Match, Part, Piece, any_of

grammar = Grammar(script="[\u3400-\u9fff]")

DAYS = {"大前": -3, "前": -2, "昨": -1, "今": 0, "明": 1, "后": 2, "大后": 3, "大大后": 4}
YEARS = {"大前": -3, "前": -2, "去": -1, "今": 0, "本": 0, "明": 1, "后": 2}
WEEKDAYS = dict(zip("一二三四五六日天七1234567", (*range(7), 6, 6, *range(7)), strict=True))
UNITS = {"天": "day", "日": "day", "月": "month", "季度": "quarter", "年": "year"}
PORTIONS = {
    **{"初": "start", "头": "start", "中": "middle", "底": "end", "末": "end", "尾": "end"},
    **{"最后一天": "end", "第一天": "start"},
    **{"上旬": "first third", "中旬": "second third", "下旬": "last third"},
}
HOLIDAYS = {
    **{"元旦": "new year", "情人节": "valentine", "妇女节": "women", "愚人节": "fools"},
    **{"五一": "may day", "劳动节": "may day", "五一劳动节": "may day", "儿童节": "children"},
    **{"教师节": "teachers", "国庆": "national", "万圣节": "halloween", "双十一": "singles"},
    **{"双11": "singles", "平安夜": "christmas eve", "圣诞": "christmas", "母亲节": "mothers"},
    **{"父亲节": "fathers", "感恩节": "thanksgiving", "复活节": "easter", "春节": "spring"},
    **{"大年初一": "spring", "正月初一": "spring", "过年": "spring", "除夕": "spring eve"},
    **{"大年三十": "spring eve", "元宵节": "lantern", "正月十五": "lantern", "清明": "qingming"},
    **{"青年节": "youth", "十一假期": "national", "十一长假": "national"},
    **{"光棍节": "singles", "植树节": "arbor", "建军节": "army"},
    **{"端午": "dragon boat", "中秋": "mid-autumn", "跨年夜": "new year's eve"},
}

WEEK = "(?:周|星期|礼拜)"
WHICH = "(?P<which>这一?|本|下{1,3}一?|上{1,3}一?)个?"
# In "下周一起吃饭", "这周天气" and "下周3点" the next character belongs to another word.
WEEKDAY = (
    r"(?:一(?!起[吃去看玩来做]|定|直|共)|[二三四五六]|日"
    r"(?![程报历])|天(?![气天])|[1-7](?![\d:]))(?![点次])"
)
YEAR = (
    rf"(?:(?P<year>\d{{4}}|\d\d|[零〇一二三四五六七八九]{{4}}"
    r"|[零〇一二八九][零〇一二三四五六七八九](?=年.{1,2}月)) ?年"
    rf"|(?P<years>{any_of(YEARS)})年)的? ?"
)
PORTION = rf"的?(?P<portion>{any_of(PORTIONS)})(?![午心文期国学试])"
# "3号" also numbers buildings, lines and players.
NUMBERED = (
    "楼|线|门|馆|厅|房|室|床|位|机|桌|院|口|窗口|选手|电池|会议室|教室|教学楼|文件|方案|球|柜"
)

grammar.decoys(
    "一下(?!午)|[线加马以]上|[线以]下|如今|之后|以后|然后"
    "|最后(?!一天)|之前|以前|目前|提前|当前|说明|证明",
    rf"第 ?(?!二天){N} ?[号点天日]|[每一]{WEEK}{N}次|(?:每|一)"
    rf"(?:天|个?月){N}次|[有那哪某同]一天|后天性|{N}周[年岁]",
    "每日(?=优鲜|邮报|一句)|今日头条|圣诞(?:树|老人|礼物)|[春秋冬夏白]天",
)
grammar.vague(
    f"第二天|翌日|隔天|(?<![相应])当[天日](?!气)|每隔?(?:{N}|半)?个?半?(?:小时|钟头|分钟)",
    "过(?:几天|些天|些日子|一?阵子?|一?段时间|一?会儿?)|改天|改日|[这近]几天|[这近]两天|前几天",
    "[等待]一?会儿?(?![议员])|一会儿|稍后|晚些时候"
    "|晚点儿?(?=再|提醒|叫)|近期|最近几天|次日|哪天有空",
    f"(?:国庆|春节|五一|元旦)节?(?:假期)?[之以]?后(?!的?{N})|(?:吃完?|[早午晚])饭[之以]?[前后]",
    f"[几数]十?个?(?:分钟|小时|天|{WEEK}|月)[之以]?[后内]",
    "(?:开学|放假|[寒暑]假|期[中末](?:考试)?|考试|毕业"
    "|答辩|学期结束|下课|放学)[之以]?[前后](?![端台])",
    f"(?:[这本下]个?)?学期[初末]|第{N}周(?:的?{WEEK}{WEEKDAY})?|七夕节?|重阳节",
    f"(?:农历|阴历)(?:{N}年)?(?:{N}|[正腊冬])月[初廿]?{N}[日号]?|"
    f"(?:大年|正月|腊月)(?:初[二三四五六七八九十]|廿{N})",
)


def _shift(which: str | None) -> int:
    return which.count("下") - which.count("上") if which else 0


def _year(match: Match, now: datetime) -> int | None:
    if match["years"]:
        return now.year + YEARS[match["years"]]
    year = number(match["year"]) if match["year"] else None
    return year if year is None or year > 99 else year + (2000 if year < 70 else 1900)


def _unit(word: str) -> str:
    return UNITS.get(word, "week")


@grammar.rule(rf"({any_of(DAYS)})(?:天|(?<![前])日|(?<=[今明昨])儿个?)")
def _near_day(match: Match, now: datetime) -> Piece:
    return Piece(day=now.date() + timedelta(DAYS[match[1]]))


@grammar.rule("(?<![日基根成版])本日|即日(?!起)")
def _today(match: Match, now: datetime) -> Piece:
    return Piece(day=now.date())


@grammar.rule(rf"(?:{YEAR})?(?P<which>[本同当次])月的?(?P<day>{N})[日号]")
def _day_in_named_month(match: Match, now: datetime) -> Piece:
    first = date(_year(match, now) or now.year, now.month, 1)
    first += relativedelta(months=int(match["which"] == "次"))
    return Piece(day=first.replace(day=number(match["day"])))


@grammar.rule(
    rf"(?:(?P<years>{any_of(YEARS)})年|{WHICH}(?P<unit>{WEEK}|月))的?(?:今[天日]|这个?时候)"
)
def _this_day_then(match: Match, now: datetime) -> Piece:
    if match["years"]:
        return Piece(day=now.date() + relativedelta(years=YEARS[match["years"]]))
    step = relativedelta(months=1) if match["unit"] == "月" else relativedelta(weeks=1)
    return Piece(day=now.date() + step * _shift(match["which"]))


@grammar.rule("([今明昨])(?:(早|晨)上?|[晚夜]上?)")
def _near_part(match: Match, now: datetime) -> Piece:
    part = Part.EARLY if match[2] else Part.EVENING
    return Piece(day=now.date() + timedelta(DAYS[match[1]]), part=part)


@grammar.rule(rf"(?:{WHICH}(?:{WEEK}的?)?)?{WEEK}(?P<day>{WEEKDAY})")
def _weekday(match: Match, now: datetime) -> Piece:
    weekday = WEEKDAYS[match["day"]]
    if match["which"]:
        return Piece(day=days.in_week(now.date(), _shift(match["which"]), weekday))
    return Piece(weekday=weekday)


@grammar.rule(rf"(?:{WHICH}(?:{WEEK}的?)?)?周末")
def _weekend(match: Match, now: datetime) -> Piece:
    return days.weekend(now.date(), _shift(match["which"]))


@grammar.rule(
    rf"{WHICH}(?P<unit>{WEEK}|月|季度)(?!报(?![告名销到])|[期围边刊饼亮])份?(?:{PORTION})?"
)
def _period(match: Match, now: datetime) -> Piece:
    span = days.period(now.date(), _unit(match["unit"]), _shift(match["which"]))
    return days.portion(span, PORTIONS.get(match["portion"]))


@grammar.rule(r"(月|年|季度)(初|底|末|尾|中(?![午心文国])旬?|[上下]旬)|(?=[上中下]旬)()(..)")
def _coming_portion(match: Match, now: datetime) -> Piece:
    return days.coming_portion(now.date(), _unit(match[1] or "月"), PORTIONS[match[2] or match[4]])


@grammar.rule(rf"{YEAR}(?:年?{PORTION})?")
def _whole_year(match: Match, now: datetime) -> Piece | None:
    if match["year"] and len(match["year"]) < 4:
        return None
    span = days.period(date(_year(match, now) or now.year, 1, 1), "year")
    piece = days.portion(span, PORTIONS.get(match["portion"]))
    piece.weak = bool(match["year"] and not match["portion"])
    return piece


@grammar.rule(rf"(?:{YEAR})?(?P<month>{N}) ?月份?(?![报饼亮])(?:月?{PORTION})?")
def _month(match: Match, now: datetime) -> Piece:
    span = days.month(now.date(), number(match["month"]), _year(match, now))
    return days.portion(span, PORTIONS.get(match["portion"]))


@grammar.rule(
    rf"(?:{YEAR})?(?P<month>{N}|元) ?月份?的? ?(?P<day>{N})(?: ?[日号]|(?![\d点个次天十:]))",
    rf"(?:{YEAR})?(?<![\d.])(?P<month>\d\d?)[./-](?P<day>\d\d?)"
    r"(?:[日号]|(?=[之以]?前|截止|交|[上下]午|晚上))",
)
def _date(match: Match, now: datetime) -> Piece:
    day, month = number(match["day"]), number(match["month"].replace("元", "一"))
    return Piece(day=days.dated(now.date(), day, month, _year(match, now)))


@grammar.rule(
    rf"(?:{WHICH}月的?)?(?<![a-z#路街弄-])(?P<day>{N}) ?(?:号(?!{NUMBERED})|日(?![元内报语本后]))",
    rf"{WHICH}月的?(?P<day>\d\d?)(?=$|[ ,。]|[之以]?前)",
)
def _day_of_month(match: Match, now: datetime) -> Piece | None:
    day = number(match["day"])
    if match["which"]:
        first, _last = days.period(now.date(), "month", _shift(match["which"]))
        return Piece(day=first.replace(day=day))
    return Piece(day=days.dated(now.date(), day)) if day < 40 else None


@grammar.rule(
    rf"(?:{WHICH}|(?:{YEAR})?(?P<month>{N}))月份?的?"
    rf"(?:第(?P<nth>{N})|最后一)个{WEEK}(?P<day>{WEEKDAY})"
)
def _nth_weekday(match: Match, now: datetime) -> Piece:
    if match["month"]:
        first, _last = days.month(now.date(), number(match["month"]), _year(match, now))
    else:
        first, _last = days.period(now.date(), "month", _shift(match["which"]))
    nth = number(match["nth"]) if match["nth"] else -1
    return Piece(day=days.nth_weekday(first, WEEKDAYS[match["day"]], nth))


@grammar.rule(rf"(?:{YEAR})?(?P<name>{any_of(HOLIDAYS)})节?(?:那天|当天)?")
def _holiday(match: Match, now: datetime) -> Piece:
    return Piece(day=days.holiday(now.date(), HOLIDAYS[match["name"]], _year(match, now)))


@grammar.rule(rf"({N})个?工作日[之以]?([后内])|下一?个工作日")
def _workdays(match: Match, now: datetime) -> Piece:
    day = days.after_workdays(now.date(), number(match[1] or "1"))
    return Piece(day=day, is_deadline=match[2] == "内")


@grammar.rule(rf"(?:每(隔)?|(隔)(?=周))({N})?个?(天|日|{WEEK}|月|年)|天天")
def _every(match: Match, now: datetime) -> Piece:
    every, unit = number(match[3] or "1"), _unit(match[4] or "天")
    # "每隔一天" skips one day, yet "每隔三天" is commonly every third.
    return days.repeating(unit, 2 if every == 1 and (match[1] or match[2]) else every)


@grammar.rule("每(?:(早|晨)上?|[晚夜]上?)")
def _every_part(match: Match, now: datetime) -> Piece:
    return Piece(rule="FREQ=DAILY", part=Part.EARLY if match[1] else Part.EVENING)


@grammar.rule("每个?工作日|工作日的?每天|工作日(?=的?[早上中下晚\\d])|每个?周末|周末每天")
def _every_workday_or_weekend(match: Match, now: datetime) -> Piece:
    return days.repeating("week", weekdays=days.WEEKEND if "末" in match[0] else days.WORKDAYS)


_MORE_WEEKDAYS = rf"(?:(?:[、,和与及到至~-]?{WEEK}|[、,和与及到至~-])?{WEEKDAY}){{0,6}}"


@grammar.rule(
    rf"(?:每逢?个?|(?P<skip>每?隔一?)|每隔?(?P<every>{N})个?)(?:{WEEK}的?)?{WEEK}"
    rf"(?P<days>{WEEKDAY}{_MORE_WEEKDAYS})",
    rf"(?P<skip>)(?P<every>){WEEK}(?P<days>{WEEKDAY}{_MORE_WEEKDAYS})的?每天",
)
def _every_weekday(match: Match, now: datetime) -> Piece:
    weekdays: list[int] = []
    for through, name in re.findall(rf"([到至~-])?{WEEK}?([{''.join(WEEKDAYS)}])", match["days"]):
        day = WEEKDAYS[name]
        weekdays += days.weekdays_between(weekdays[-1], day) if through else [day]
    return days.repeating("week", 2 if match["skip"] else number(match["every"] or "1"), weekdays)


@grammar.rule(rf"每({N})?个?月的?(?:({N})[日号]|月?(初|第一天)|月?[底末]|最后一天)")
def _every_month(match: Match, now: datetime) -> Piece:
    day = number(match[2]) if match[2] else 1 if match[3] else -1
    return days.repeating("month", number(match[1] or "1"), monthday=day)
