"""Chinese days, periods, holidays and lunar dates."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

from app.language.numbers import ZH as N
from app.language.numbers import number
from app.language.times import days
from app.language.times.grammar import DayPart, Grammar, Match, Piece, any_of, lasting

HAN = "[\u3400-\u9fff]"
grammar = Grammar(script=HAN)

DAYS = {"大前": -3, "前": -2, "昨": -1, "今": 0, "明": 1, "后": 2, "大后": 3, "大大后": 4}
YEARS = {"大前": -3, "前": -2, "去": -1, "今": 0, "本": 0, "明": 1, "后": 2}
WEEKDAYS = dict(zip("一二三四五六日天七1234567", (*range(7), 6, 6, *range(7)), strict=True))
UNITS = {"天": "day", "日": "day", "月": "month", "季度": "quarter", "半年": "half", "年": "year"}
PORTIONS = {
    **{"初": "start", "头": "start", "中": "middle", "底": "end", "末": "end", "尾": "end"},
    **{"最后一天": "end", "第一天": "start"},
    **{"最后一个工作日": "last workday", "第一个工作日": "first workday"},
    **{"上半月": "first half", "下半月": "second half"},
    **{"上旬": "first third", "中旬": "second third", "下旬": "last third"},
    **{"上中旬": "first half", "中上旬": "first half", "中下旬": "second half"},
}

WEEK = "(?:周|星期|礼拜)"
WHICH = "(?P<which>这一?|本|大下|下{1,3}一?|上{1,3}一?)个?"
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
COUNTED_FROM = ("入职", "上线", "项目", "实习", "怀孕", "孕", "后", "的")
# The 明 of "小明下午" ends a name.
NAME = "[小阿老大志建晓黎文光聪昆王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁]"
# "3号" also numbers buildings, lines and players.
NUMBERED = (
    "楼|线|门|馆|厅|房|室|床|位|机|桌|院|口|窗口|选手|电池|会议室|教室|教学楼|文件|方案|球|柜"
)

grammar.decoys(
    "一下(?!午)|[线加马以]上|[线以]下|如今|之后|以后|然后"
    "|最后(?!一天)|之前|以前|目前|提前|当前|说明(?![天儿早晚])|证明",
    rf"第 ?(?!二天){N} ?(?:[号点天日]|周(?=周?[报会]))",
    rf"[每一]{WEEK}(?!一次){N}次|一{WEEK}一次|(?:每|一)"
    rf"(?:天|个?月)(?!(?<=每.)一次){N}次|[有那哪某同]一天|后天性|{N}周[年岁]",
    "每日(?=优鲜|邮报|一句)|今日头条|[春秋冬夏白]天",
)
grammar.vague(
    f"每隔?(?:{N}|半)?个?半?(?:小时|钟头|分钟)",
    "十天半个?月|过(?:几天|些天|些日子|一?阵子?|一?段时间|一?会儿?)|改天|改日|[这近]几天|[这近]两天|前几天",
    "[等待]一?会儿?(?![议员])|一会儿|稍后|(?<![天周])晚些时候"
    "|晚点儿?(?=再|提醒|叫)|近期|最近几天|哪天有空",
    "吃完?饭[之以]?[前后]",
    f"[几数]十?个?(?:分钟|小时|天|{WEEK}|月)[之以]?[后内]",
    "(?:开学|放假|[寒暑]假|期[中末](?:考试)?|考试|毕业"
    "|答辩|学期结束|下课|放学)[之以]?[前后](?![端台])",
    f"(?:[这本下]个?)?学期[初末]|[上下]个?学期的?第{N}周(?:的?{WEEK}{WEEKDAY})?",
)


holidays = Grammar(script=HAN)

HOLIDAYS = {
    **{"元旦": "new year", "情人节": "valentine", "妇女节": "women", "愚人节": "fools"},
    **{"五一": "may day", "劳动节": "may day", "五一劳动节": "may day", "儿童节": "children"},
    **{"教师节": "teachers", "国庆": "national", "万圣节": "halloween", "双十一": "singles"},
    **{"双11": "singles", "平安夜": "christmas eve", "圣诞": "christmas", "母亲节": "mothers"},
    **{"父亲节": "fathers", "感恩节": "thanksgiving", "复活节": "easter", "春节": "spring"},
    **{"过年": "spring", "除夕": "spring eve"},
    **{"大年三十": "spring eve", "元宵节": "lantern"},
    **{"青年节": "youth", "十一假期": "national", "十一长假": "national"},
    **{"光棍节": "singles", "植树节": "arbor", "建军节": "army"},
    **{"端午": "dragon boat", "中秋": "mid-autumn", "跨年夜": "new year's eve"},
    **{"七夕": "qixi", "中元节": "ghosts", "重阳": "double ninth", "腊八": "laba"},
    **{"年三十": "spring eve", "六一儿童节": "children", "五四青年节": "youth"},
    **dict.fromkeys(["双十二", "双12"], "double twelve"),
    **{term: term for term in days.SOLAR_TERMS},
}
MONTHS = {"正": 1, "大年": 1, "冬": 11, "腊": 12}
LUNAR = "(?:农历|阴历|旧历|老历)的? ?"
MONTH = rf"(?P<leap>闰)?(?P<month>{N}|[正冬腊])月份?"
# A holiday's name also describes things: "春节值班表", "写国庆方案".
DESCRIBED = re.compile(
    "树|老人|礼|活动|晚会|方案|策划|月饼|粽子|粥|海报|促销|大促|福利|贺卡|祝福|主题|专题|值班表|装饰"
)
AFTER_VERB = tuple("写买交做订抢备划排论理计布")
LINKED = re.compile("[之以]?[前后]|那天|当天|期间|的时候")

holidays.decoys("(?:写|看|做|用|通|经|超|错)过(?=年)")
holidays.vague(
    f"(?:国庆|春节|五一|元旦)节?(?:假期)?[之以]?后(?!的?{N})(?:的?第一[天周]|的?第一个工作日)?"
)


def shift_of(which: str | None) -> int:
    return which.count("下") + which.count("大") - which.count("上") if which else 0


def year_of(match: Match, now: datetime) -> int | None:
    if match["years"]:
        return now.year + YEARS[match["years"]]
    year = number(match["year"]) if match["year"] else None
    return year if year is None or year > 99 else year + (2000 if year < 70 else 1900)


def unit_of(word: str) -> str:
    return UNITS.get(word, "week")


@grammar.rule(
    rf"({any_of(DAYS)})(?:天|(?<![前])日|(?<=[今明昨后])儿个?(?![子童])|(?<=[今明昨])个(?![人月]))"
)
def _near_day(match: Match, now: datetime) -> Piece:
    return Piece(day=now.date() + timedelta(DAYS[match[1]]))


@grammar.rule("今明两?天|明后两?天")
def _two_days(match: Match, now: datetime) -> Piece:
    first = now.date() + timedelta(DAYS[match[0][0]])
    return Piece(day=first, last_day=first + timedelta(1), is_range=True)


@grammar.rule(
    "(?<![相应合不共])(?:[当同][天日](?![气期])|当晚上?)|同一天(?=的?[早晚上中下\\d])"
    "|(?P<after>第二天|[次翌]日|隔天|转天)|"
    f"(?P<before>前一晚|(?:(?<!{HAN})|(?<=[在到成]))[前头]一天(?=的?(?:[早晚\\d]|[上中下]午)))"
)
def _from_that_day(match: Match, now: datetime) -> Piece:
    part = DayPart.EVENING if "晚" in match[0] else None
    return Piece(days_after=bool(match["after"]) - bool(match["before"]), part=part)


@grammar.rule("(?<![日基根成版])本日|即日(?:起(?=[到至])|(?!起))")
def _today(match: Match, now: datetime) -> Piece:
    return Piece(day=now.date())


@grammar.rule(rf"(?:{YEAR})?(?P<which>[本同当次])月的?(?P<day>{N})[日号]")
def _day_in_named_month(match: Match, now: datetime) -> Piece:
    first = date(year_of(match, now) or now.year, now.month, 1)
    first += relativedelta(months=int(match["which"] == "次"))
    return Piece(day=first.replace(day=number(match["day"])))


@grammar.rule(
    rf"(?:(?P<years>{any_of(YEARS)})年|{WHICH}(?P<unit>{WEEK}|月))的?(?:今[天日]|这个?时候)"
)
def _this_day_then(match: Match, now: datetime) -> Piece:
    if match["years"]:
        return Piece(day=now.date() + relativedelta(years=YEARS[match["years"]]))
    step = relativedelta(months=1) if match["unit"] == "月" else relativedelta(weeks=1)
    return Piece(day=now.date() + step * shift_of(match["which"]))


@grammar.rule(
    f"(?!(?<={NAME})明(?:[早晚]上|.午))([今明昨])(?:([早晨]|[晚夜])(?:上(?![班课线]))?|(?=[上中下]午))"
)
def _near_part(match: Match, now: datetime) -> Piece:
    part = {None: None, "早": DayPart.EARLY, "晨": DayPart.EARLY}.get(match[2], DayPart.EVENING)
    return Piece(day=now.date() + timedelta(DAYS[match[1]]), part=part)


@grammar.rule("(?<![打收试去想要旁偷听])听(?:日|(朝)早?|(晚))(?![语文程本会报间安])|(今)朝早?")
def _cantonese_day(match: Match, now: datetime) -> Piece:
    part = DayPart.EVENING if match[2] else DayPart.MORNING if match[1] or match[3] else None
    return Piece(day=now.date() + timedelta(not match[3]), part=part)


@grammar.rule(rf"(?:{WHICH}(?:{WEEK}的?)?)?{WEEK}(?P<day>{WEEKDAY})")
def _weekday(match: Match, now: datetime) -> Piece:
    weekday = WEEKDAYS[match["day"]]
    if match["which"]:
        return Piece(day=days.in_week(now.date(), shift_of(match["which"]), weekday))
    return Piece(weekday=weekday)


@grammar.rule(r"(?<=[周期拜][一二三四五][到至~-])([二三四五六日])(?=$|[ ,。的都早晚每上下出休请])")
def _closing_weekday(match: Match, now: datetime) -> Piece:
    """The "五" of "下周一到五"."""
    return Piece(weekday=WEEKDAYS[match[1]], weak=True)


@grammar.rule(rf"(?:{WHICH}(?:{WEEK}的?)?)?(?:周末|双休日|{WEEK}六、?{WEEK}?[日天](?![程报历气]))")
def _weekend(match: Match, now: datetime) -> Piece:
    return days.weekend(now.date(), shift_of(match["which"]))


@grammar.rule(
    rf"{WHICH}(?P<unit>{WEEK}|月|季度)(?!报(?![告名销到])|[期围边刊饼亮])份?(?:月?{PORTION})?"
)
def _period(match: Match, now: datetime) -> Piece:
    span = days.period(now.date(), unit_of(match["unit"]), shift_of(match["which"]))
    return days.portion(span, PORTIONS.get(match["portion"]))


@grammar.rule(r"(?<![\d一二两三四五六七八九十半个])(周|月|年)内(?![容部])")
def _inside_period(match: Match, now: datetime) -> Piece:
    return replace(days.portion(days.period(now.date(), unit_of(match[1])), None), is_deadline=True)


@grammar.rule(rf"([上前下后])半个?(月|{WEEK})(?![报会刊])")
def _half_of_period(match: Match, now: datetime) -> Piece:
    half = "first half" if match[1] in "上前" else "second half"
    return days.coming_portion(now.date(), unit_of(match[2]), half)


@grammar.rule(
    rf"(?:{YEAR})?(?:(?P<half>[上前下后])半年|第?(?P<nth>[一二三四1-4])季度|q(?P<q>[1-4]))"
    rf"(?:{PORTION})?(?P<limit>(?=[之以]?[前内](?![端部容])))?"
)
def _half_or_quarter(match: Match, now: datetime) -> Piece | None:
    """Alone it mostly describes something: "上半年总结"."""
    year = year_of(match, now)
    if not (year or match["portion"] or match["limit"] is not None):
        return None
    if match["half"]:
        span = days.of_year(now.date(), "half", 1 + (match["half"] in "下后"), year)
    else:
        span = days.of_year(now.date(), "quarter", number(match["nth"] or match["q"]), year)
    return days.portion(span, PORTIONS.get(match["portion"]))


@grammar.rule(
    rf"(?:[这本]个?学期的?|开学后?)?第 ?(?P<first>{N})(?:[到至~-]第?(?P<last>{N}))?"
    " ?个?(?:教学)?周(?!周?[报会]|年)",
    rf"(?P<first>{N})(?:[到至~-](?P<last>{N}))?周(?=的?(?:每|{WEEK}{WEEKDAY}))",
)
def _week_of_term(match: Match, now: datetime) -> Piece | None:
    first, last = number(match["first"]), number(match["last"] or match["first"])
    if match[0][0] == match["first"][0] and not match["last"] and match.string[match.end()] == "每":
        return lasting(first, "weeks")
    if match.string.endswith(COUNTED_FROM, 0, match.start()):
        return None
    describes = match.string.startswith("的", match.end())
    return Piece(term_weeks=(first, last), is_range=last > first, gives_way=describes)


@grammar.rule(r"(月|年|季度)(初|底|末|尾|中(?![午心文国])旬?|[上下]旬)|(?=[上中下]旬)()(..)")
def _coming_portion(match: Match, now: datetime) -> Piece:
    return days.coming_portion(
        now.date(), unit_of(match[1] or "月"), PORTIONS[match[2] or match[4]]
    )


@grammar.rule(rf"{YEAR}(?:年?{PORTION})?")
def _whole_year(match: Match, now: datetime) -> Piece | None:
    if match["year"] and len(match["year"]) < 4:
        return None
    span = days.period(date(year_of(match, now) or now.year, 1, 1), "year")
    piece = days.portion(span, PORTIONS.get(match["portion"]))
    piece.weak = bool(match["year"] and not match["portion"])
    return piece


@grammar.rule(rf"(?:{YEAR})?(?P<month>{N}) ?月份?(?![报饼亮])(?:月?{PORTION})?")
def _month(match: Match, now: datetime) -> Piece:
    span = days.month(now.date(), number(match["month"]), year_of(match, now))
    return days.portion(span, PORTIONS.get(match["portion"]))


@grammar.rule(
    r"(?<![\d.:/-])(?P<month>)(?P<first>\d\d?) ?[到至~-] ?(?P<last>\d\d?)[日号]"
    rf"(?!{NUMBERED})",
    r"(?<![\d.a-z])(?P<month>\d\d?)\.(?P<first>\d\d?) ?[到至~-] ?(?P=month)\.(?P<last>\d\d?)"
    r"(?![\d.%万元米倍个小k])[日号]?",
)
def _days_of_month(match: Match, now: datetime) -> Piece | None:
    first, last = int(match["first"]), int(match["last"])
    if not match["month"] and first <= 12 and "-" in match[0] and not 0 < last - first < 8:
        return Piece(day=days.dated(now.date(), last, first))  # "4-15号"
    if not 0 < first < last < 32:
        return None
    return days.through(days.dated(now.date(), first, int(match["month"] or 0) or None), last)


@grammar.rule(
    rf"(?:{YEAR})?(?P<month>{N}|元) ?月份?的? ?(?P<day>{N})(?: ?[日号]|(?![\d点个次天十:]))",
    rf"(?:{YEAR})?(?<![\d.本])(?P<month>\d\d?)[./-](?P<day>\d\d?)"
    rf"(?:[日号](?!{NUMBERED})|(?=[之以]?前|截止|交|[上下]午|晚上|早上|开会|上线|发布|提醒|那天))",
)
def _date(match: Match, now: datetime) -> Piece:
    day, month = number(match["day"]), number(match["month"].replace("元", "一"))
    return Piece(day=days.dated(now.date(), day, month, year_of(match, now)))


@grammar.rule(
    rf"(?:{WHICH}月的?)?(?<![a-z#路街弄-])(?P<day>{N}) ?(?:号(?!{NUMBERED})|日(?![元内报语本后]))",
    rf"{WHICH}月的?(?P<day>\d\d?)(?=$|[ ,。]|[之以]?前)",
)
def _day_of_month(match: Match, now: datetime) -> Piece | None:
    day = number(match["day"])
    if match["which"]:
        first, _last = days.period(now.date(), "month", shift_of(match["which"]))
        return Piece(day=first.replace(day=day))
    return Piece(day=days.dated(now.date(), day), is_monthday=True) if day < 40 else None


@grammar.rule(
    rf"(?:{WHICH}|(?:{YEAR})?(?P<month>{N}))月份?的?"
    rf"(?:第(?P<nth>{N})|最后一)(?:个{WEEK}(?P<day>{WEEKDAY})|个?(?P<weekend>周末)|个?{WEEK})"
)
def _nth_in_month(match: Match, now: datetime) -> Piece:
    if match["month"]:
        first, _last = days.month(now.date(), number(match["month"]), year_of(match, now))
    else:
        first, _last = days.period(now.date(), "month", shift_of(match["which"]))
    nth = number(match["nth"]) if match["nth"] else -1
    if match["weekend"]:
        return days.weekend(days.nth_weekday(first, days.WEEKEND[0], nth), 0)
    if match["day"]:
        return Piece(day=days.nth_weekday(first, WEEKDAYS[match["day"]], nth))
    return days.week_of_month(first, nth)


@grammar.rule(rf"({N})个?工作日[之以]?([后内])|下一?个工作日")
def _workdays(match: Match, now: datetime) -> Piece:
    day = days.after_workdays(now.date(), number(match[1] or "1"))
    return Piece(day=day, is_deadline=match[2] == "内")


@holidays.rule(rf"(?:{YEAR})?(?P<name>{any_of(HOLIDAYS)})节?(?:假期|长假)?")
def _holiday(match: Match, now: datetime) -> Piece | None:
    text = match.string
    if DESCRIBED.match(text, match.end()):
        return None
    piece = days.holiday(now.date(), HOLIDAYS[match["name"]], year_of(match, now))
    previous = text[max(match.start() - 1, 0) : match.start()]
    if previous.isalpha() and previous not in "我在到至成" and not LINKED.match(text, match.end()):
        piece.gives_way, piece.weak = True, previous in AFTER_VERB
    return piece


@holidays.rule(
    rf"(?:{YEAR})?{LUNAR}{MONTH}的?初?(?P<day>{N})[日号]?",
    rf"{LUNAR}{YEAR}{MONTH}的?初?(?P<day>{N})[日号]?",
    rf"(?:{YEAR})?{MONTH}初(?P<day>[一二三四五六七八九十])(?![起定直点个次天周些下])",
    rf"(?:{YEAR})?(?P<leap>)(?P<month>[正冬腊](?=月)|大年(?=[初廿二]))月?初?(?P<day>{N})[日号]?",
    rf"(?:{YEAR})?(?P<leap>)(?P<month>八)月(?P<day>十五)",
)
def _lunar_date(match: Match, now: datetime) -> Piece:
    month, day = MONTHS.get(match["month"]) or number(match["month"]), number(match["day"])
    return days.lunar(now.date(), month, day, year_of(match, now), bool(match["leap"]))


holidays.vague(rf"(?:每个?月的?)?{LUNAR}(?:{MONTH}|每个?月)?(?:的?初?{N}[日号]?)?(?<![历的 ])")
