"""Chinese repeats, clock times, parts of the day and lengths."""

import re
from dataclasses import replace
from datetime import datetime

from app.language.numbers import ZH as N
from app.language.numbers import number
from app.language.times import days, links
from app.language.times.grammar import (
    CLASS_PERIOD,
    END_OF_WORK,
    POMODORO,
    DayPart,
    Grammar,
    Match,
    Piece,
    any_of,
    clock,
    lasting,
    lasting_part,
    present,
)
from app.language.times.zh_days import HAN, WEEK, WEEKDAY, WEEKDAYS, WHICH, shift_of, unit_of

repeats = Grammar(script=HAN)

SEVERAL = rf"(?P<days>{WEEKDAY}(?:(?:[、,和与及到至~-]?{WEEK}|[、,和与及到至~-])?{WEEKDAY}){{0,6}})"
MONTHLY = rf"每(?P<every>{N})?个?月的?"

grammar = Grammar(script=HAN)

PARTS = {
    **dict.fromkeys(["凌晨", "后半夜"], DayPart.DAWN),
    **dict.fromkeys(["早上", "早晨", "清晨", "一早", "一大早"], DayPart.EARLY),
    **{"上午": DayPart.MORNING, "中午": DayPart.MIDDAY, "午间": DayPart.MIDDAY},
    **dict.fromkeys(["下午", "午后"], DayPart.AFTERNOON),
    **dict.fromkeys(["傍晚", "黄昏"], DayPart.DUSK),
    **dict.fromkeys(["晚上", "晚间", "夜晚", "夜里", "夜间"], DayPart.EVENING),
    **dict.fromkeys(["深夜", "半夜", "睡前", "睡觉前"], DayPart.NIGHT),
    **dict.fromkeys(["上班前", "上班之前", "起床后", "早饭前", "早饭后", "朝早"], DayPart.EARLY),
    **dict.fromkeys(["午饭前", "午饭之前", "一上班", "上昼"], DayPart.MORNING),
    **dict.fromkeys(["午休时", "午休时间", "午休的时候", "午饭时间", "晌午"], DayPart.MIDDAY),
    **dict.fromkeys(
        ["午饭后", "午饭之后", "吃完午饭", "午休后", "晚饭前", "下昼"], DayPart.AFTERNOON
    ),
    **dict.fromkeys(
        ["晚饭后", "晚饭之后", "吃完晚饭", "下班后", "下班之后", "下班以后"], DayPart.EVENING
    ),
}
UNITS = {
    "秒": "seconds",
    **{
        "分钟": "minutes",
        "小时": "hours",
        "钟头": "hours",
        "钟": "hours",
        "h": "hours",
        "天": "days",
        "日": "days",
    },
    **{"周": "weeks", "星期": "weeks", "礼拜": "weeks", "月": "months", "年": "years"},
}
# "三点" also counts the points of an argument, and "一点" is "a little".
POINTS = re.compile(
    "建议|意见|要求|问题|原因|理由|想法|看法|内容|体会|心得|注意|说明"
    "|不足|好处|共识|结论|感受|点|儿|[一二三四五六七八九](?![十刻分起])"
)
BEFORE_POINTS = tuple("这那有几哪下")
BEFORE_ONE_OCLOCK = "在到至成为从于约 ,.。;"
AFTER_ONE_OCLOCK = re.compile(
    r"$|[ ,。]|[之以]?前|左右|到|至|的|开|去|见|提醒|叫|出发|上课|吃|和|跟"
)

grammar.decoys(
    rf"第 ?{N}(?:[到至、~-]?{N})? ?堂|[前后]{N}节课",
    "下午茶|早上好|上午好|中午好|下午好|晚上好|一点一?点|[早晚快慢多少好差]一点(?![半钟十\\d])",
)


def _weekdays(match: Match) -> list[int]:
    weekdays: list[int] = []
    for through, name in re.findall(rf"([到至~-])?{WEEK}?([{''.join(WEEKDAYS)}])", match["days"]):
        day = WEEKDAYS[name]
        weekdays += days.weekdays_between(weekdays[-1], day) if through else [day]
    return weekdays


@repeats.rule(
    rf"(?:每(隔)?|(隔)(?=周|.{{0,2}}[天日]一次))({N})?个?"
    rf"(天|日|{WEEK}|月|季度|半年|年)(?:一次)?|天天"
)
def _every(match: Match, now: datetime) -> Piece:
    every, unit = number(match[3] or "1"), unit_of(match[4] or "天")
    # "每隔一天" skips one day, yet "每隔三天" is commonly every third.
    skips = every == 1 and (match[1] or match[2]) and unit != "half"
    return days.repeating(unit, 2 if skips else every)


@repeats.rule("每隔?半个?月")
def _fortnightly(match: Match, now: datetime) -> Piece:
    return days.repeating("week", 2)


@repeats.rule("每(?:(早|晨)上?|[晚夜]上?)")
def _every_part(match: Match, now: datetime) -> Piece:
    return Piece(rule="FREQ=DAILY", part=DayPart.EARLY if match[1] else DayPart.EVENING)


@repeats.rule("每个?工作日|工作日的?每天|工作日(?=的?[早上中下晚\\d])|每个?周末|周末每天")
def _every_workday_or_weekend(match: Match, now: datetime) -> Piece:
    if "末" in match[0]:
        return days.repeating("week", weekdays=days.WEEKEND)
    return days.every_workday()


@repeats.rule(
    rf"(?:每逢?个?|逢|(?P<skip>每?隔一?)|每隔?(?P<every>{N})个?)(?:{WEEK}的?)?{WEEK}{SEVERAL}",
    rf"(?<![到至~-])(?P<skip>)(?P<every>){WEEK}{SEVERAL}的?每天",
)
def _every_weekday(match: Match, now: datetime) -> Piece:
    every = 2 if match["skip"] else number(match["every"] or "1")
    return days.repeating("week", every, _weekdays(match))


@repeats.rule(
    rf"(?:{WHICH})?{WEEK}(?P<days>[一二三四五](?:、?[二三四五六日]){{1,5}})"
    r"(?=$|[ ,。的都早晚\d]|[上中下]午)"
)
def _listed_weekdays(match: Match, now: datetime) -> Piece:
    """ "周一三五" is a habit, and "下周一三五" is one week's."""
    piece = days.repeating("week", weekdays=_weekdays(match))
    if match["which"]:
        piece.day, piece.until = days.period(now.date(), "week", shift_of(match["which"]))
    return piece


@repeats.rule(r"每?(?P<days>一三五|二四六)(?=[早晚\d]|[上中下]午|[一二三四五六七八九十]+点)")
def _alternate_weekdays(match: Match, now: datetime) -> Piece:
    return days.repeating("week", weekdays=_weekdays(match))


@repeats.rule(rf"(?:每个?|逢)?(?P<parity>[单双])周的?(?:{WEEK}|(?=[一二三四五六])){SEVERAL}")
def _odd_or_even_weeks(match: Match, now: datetime) -> Piece:
    week = 1 if match["parity"] == "单" else 2
    return replace(days.repeating("week", 2, _weekdays(match)), term_weeks=(week, week))


@repeats.rule(
    rf"除了?(?:周末|{WEEK}{SEVERAL})[之以]?外?,?每天", rf"每天[,(]?除了?(?:周末|{WEEK}{SEVERAL})\)?"
)
def _every_day_but(match: Match, now: datetime) -> Piece:
    return days.every_day_but(_weekdays(match) if match["days"] else days.WEEKEND)


@repeats.rule(
    rf"{MONTHLY}(?:(?P<days>(?:{N}[日号]?[、,和及]){{0,3}}{N})[日号]"
    "|月?(?P<first>初|第一天)|月?[底末]|最后一天)"
)
def _every_month(match: Match, now: datetime) -> Piece:
    said = [number(day) for day in re.findall(N, match["days"] or "")]
    monthdays = said or [1 if match["first"] else -1]
    return days.repeating("month", number(match["every"] or "1"), monthdays=monthdays)


@repeats.rule(rf"{MONTHLY}(?:第(?P<nth>{N})|最后一)(?:个|个?{WEEK}的?){WEEK}(?P<days>{WEEKDAY})")
def _every_nth_weekday(match: Match, now: datetime) -> Piece:
    nth = number(match["nth"]) if match["nth"] else -1
    return days.repeating("month", number(match["every"] or "1"), _weekdays(match), nth=nth)


@repeats.rule(rf"{MONTHLY}(第|最后)一个工作日")
def _every_nth_workday(match: Match, now: datetime) -> Piece:
    piece = days.repeating("month", number(match["every"] or "1"), days.WORKDAYS)
    return Piece(rule=f"{piece.rule};BYSETPOS={1 if match[2] == '第' else -1}")


@repeats.rule("每个?季度的?(?:(初)|[末底])")
def _every_quarter(match: Match, now: datetime) -> Piece:
    day = days.coming_portion(now.date(), "quarter", "start" if match[1] else "end").day
    return replace(days.repeating("quarter", monthdays=[1 if match[1] else -1]), day=day)


@repeats.rule(rf"(?:[一总]?共|连续|重复|连[上开])[上开]?({N}) ?[次期场讲回]")
def _count(match: Match, now: datetime) -> Piece | None:
    return Piece(count=count) if (count := number(match[1])) else None


@grammar.rule("此刻|现在(?=$|[,。!?]|就?(?:开始|出发))")
def _now(match: Match, now: datetime) -> Piece:
    return present(now)


@grammar.rule(any_of(PARTS))
def _part(match: Match, now: datetime) -> Piece:
    return Piece(part=PARTS[match[0]])


@grammar.rule(
    rf"(早|晚)(?={N}[点:])",
    "(?<!最)(早)(?=八(?![\\d点个分]))",
    r"(?:(?<=[周期拜][一二三四五六日])|(?<=[天儿号]))(早|晚)(?![点饭餐会自一些到了起退安于半两操读课班晚])",
)
def _short_part(match: Match, now: datetime) -> Piece | None:
    if match.string.endswith("最", 0, match.start()):
        return None
    return Piece(part=DayPart.EARLY if match[1] == "早" else DayPart.EVENING)


@grammar.rule(f"(?:正午|午夜)(?!{N})|下班(?P<linked>(?=[之以]?前|时))?")
def _named_hour(match: Match, now: datetime) -> Piece:
    if match[0] == "下班":
        return Piece(clock=END_OF_WORK, weak=match["linked"] is None)
    return clock(12 if match[0] == "正午" else 24, exact=True)


@grammar.rule("(?<=[天年])的?这个?(?:时候|点(?!子))")
def _this_hour(match: Match, now: datetime) -> Piece:
    return Piece(clock=now.time().replace(second=0, microsecond=0), weak=True)


@grammar.rule(f"(?:正午|午夜)(?={N})")
def _named_part(match: Match, now: datetime) -> Piece:
    return Piece(part=DayPart.MIDDAY if match[0] == "正午" else DayPart.NIGHT)


@grammar.rule(
    r"(?P<hour>一(?=两)|两(?=三)|三(?=四)|四(?=五)|五(?=六)|六(?=七)|七(?=八)|八(?=九)|九(?=十点)"
    r"|十一(?=二)).点(?P<sharp>钟)?",
    r"(?<![\d.:])(?P<hour>\d\d?)[、或]\d\d?点(?P<sharp>钟)?",
)
def _rough_hour(match: Match, now: datetime) -> Piece | None:
    """Of "八九点" the earlier counts."""
    if not match["sharp"] and POINTS.match(match.string, match.end()):
        return None
    return clock(number(match["hour"]))


@grammar.rule(
    rf"(?P<hour>{N}) ?(?P<mark>点|时(?![间候代期区尚长]))"
    r"(?:(?P<sharp>钟|整)(?![理改合])|(?P<half>半)(?!个?小时)"
    rf"|(?P<quarters>[一三13])刻钟?|过?(?P<minute>{N}) ?分(?![钟析享配组])"
    r"|(?P<bare>[0-5]\d|[二三四五]?十[一二三四五六七八九]?"
    r"|零[一二三四五六七八九])(?![\d个号人分楼]))?"
)
def _clock(match: Match, now: datetime) -> Piece | None:
    text, hour = match.string, number(match["hour"])
    minute = 30 if match["half"] else 15 * number(match["quarters"] or "0")
    minute += number(match["minute"] or match["bare"] or "0")
    plain = match.end() == match.end("mark")
    if hour > 30 or (plain and POINTS.match(text, match.end()) and hour < 10):
        return None
    piece = clock(hour, minute)
    before = text[max(match.start() - 1, 0) : match.start()]
    if plain and match["hour"] == "一":
        follows = AFTER_ONE_OCLOCK.match(text, match.end())
        piece.weak = match["mark"] == "时" or before not in BEFORE_ONE_OCLOCK or not follows
    elif plain and not match["hour"].isdigit():
        piece.weak = before in BEFORE_POINTS
    return piece


@grammar.rule(
    r"(?:(?<=[上中下]午)|(?<=[早晚]上)|(?<=[今明天一二三四五六日][早晚])) ?"
    r"(1[0-2]|[1-9])(半)?(?=$|[ ,。]|提醒|开会|叫|-\d\d?(?![\d个号人]))",
    "(?<=早)(八)(半)?(?![点个分十天])",
)
def _hour_of_part(match: Match, now: datetime) -> Piece:
    return clock(number(match[1]), 30 if match[2] else 0)


@grammar.rule(rf"(?<=[改换挪调推][到成为至]) ?({N})(?= ?[吧啊]?(?:$|[,。!]))")
def _new_hour(match: Match, now: datetime) -> Piece | None:
    return clock(hour) if 0 < (hour := number(match[1])) < 24 else None


@grammar.rule(
    rf"差(?:(?P<minutes>{N})分钟?|一刻钟?)(?P<hour>{N})点",
    rf"(?P<hour>{N})点差(?:一刻钟?|(?P<minutes>{N})分?钟?)",
)
def _to_the_hour(match: Match, now: datetime) -> Piece:
    return clock(number(match["hour"]) - 1 or 12, 60 - number(match["minutes"] or "15"))


@grammar.rule(rf"({N})(?= ?[到至~-] ?{N} ?点)")
def _opening_hour(match: Match, now: datetime) -> Piece | None:
    """The "2" of "2到4点"."""
    return clock(hour) if (hour := number(match[1])) < 24 else None


@grammar.rule(
    rf"(?:(?P<count>\d{{1,3}}\.\d\d?|{N}|[俩仨]|个把) ?(?:[到至~-]?"
    rf"(?P<most>{N}))?(?P<odd>(?<=十)几)?[来多]? ?个?(?P<half>半)?|[大小]?半个?)[多来]? ?"
    rf"(?!(?<=一个){WEEK}(?:末|{WEEKDAY}(?![天个])))"
    r"(?P<unit>秒|分钟|小时|钟头|(?<=[个半])钟(?![表点])|(?<=[个半])h|天(?!气)|周(?![报会末])|星期"
    r"|礼拜|(?<=[个半多])月|(?<!个)年(?![级会报度货])|日(?=[之以]?[内后]))"
    rf"钟?(?P<and_half>半)?(?:零?(?<=[时头零])(?P<minutes>{N})分钟?)?"
)
def _length(match: Match, now: datetime) -> Piece | None:
    """Of "两三个小时" the longer counts."""
    said = match["most"] or match["count"] or "0"
    count = float(said) if "." in said else {"俩": 2, "仨": 3, "个把": 1}.get(said) or number(said)
    count += 5 * bool(match["odd"])
    if match["unit"] == "年" and count > 99:
        return None
    if match["half"] or match["and_half"] or not match["count"]:
        count += 0.5
    return lasting(count + number(match["minutes"] or "0") / 60, UNITS[match["unit"]])


@grammar.rule(
    rf"(?:(?<=提前)|(?<=推迟)|(?<=再过))({N})分(?![钟析享配组])", rf"({N})分(?=[之以]?后)"
)
def _short_minutes(match: Match, now: datetime) -> Piece:
    return lasting(number(match[1]), "minutes")


@grammar.rule(r"(?<=[\d点]-)(1?\d|2[0-3])(?=$|[ ,。]|开会)")
def _closing_hour(match: Match, now: datetime) -> Piece:
    """The "12" of "10点-12"."""
    return replace(clock(int(match[1])), weak=True)


@grammar.rule(
    r"第?(?P<first>\d\d?) ?[到至、,~-] ?(?P<last>\d\d?) ?节课?",
    r"第?(?P<first>[一三五七九])[到至、]?(?P<last>[二四六八十])节课?",
    rf"第 ?(?P<first>{N})(?:[到至、~-]?(?P<last>{N}))? ?节课?",
)
def _class_periods(match: Match, now: datetime) -> Piece:
    """Away from a day they may be a book's sections, unless something is moved to them."""
    periods = number(match["first"]), number(match["last"] or match["first"])
    is_goal = re.search("[改换挪调][到成]$", match.string[: match.start()][-2:])
    return Piece(periods=periods, weak=not is_goal)


@grammar.rule("([一两三])刻钟")
def _quarters(match: Match, now: datetime) -> Piece:
    return lasting(15 * number(match[1]), "minutes")


@grammar.rule(rf"(?<![第\d])({N}|半)个?(?:节课|堂课|课时|(番茄钟))")
def _periods(match: Match, now: datetime) -> Piece | None:
    """ "一节课" is more often a class than the length of one."""
    text, start = match.string, match.start()
    measured = links.LENGTH_BEFORE.search(text, max(start - links.REACH, 0), start)
    measured = measured or links.LENGTH_AFTER.match(text, match.end())
    if (
        match[0] in ("一节课", "一堂课")
        and not measured
        and text[start - 1 : start] not in "要花得"
    ):
        return None
    count = 0.5 if match[1] == "半" else number(match[1])
    return Piece(length=count * (POMODORO if match[2] else CLASS_PERIOD))


@grammar.rule(r"(?:整整)?(?:一整?个?|整个|(?P<count>[两三四五2-5])个)(?P<part>上午|下午|晚上)")
def _whole_parts(match: Match, now: datetime) -> Piece:
    return lasting_part(PARTS[match["part"]], number(match["count"] or "1"))


@grammar.rule(rf"({N})(?:个?整天|个工作日|个?人[天日])")
def _whole_days(match: Match, now: datetime) -> Piece:
    return lasting(number(match[1]), "days")
