"""Chinese clock times, parts of the day and lengths."""

import re
from datetime import datetime

from app.language.numbers import ZH as N
from app.language.numbers import number
from app.language.times.grammar import (
    END_OF_WORK,
    Grammar,
    Match,
    Part,
    Piece,
    any_of,
    clock,
    lasting,
    present,
)
from app.language.times.zh_days import WEEK, WEEKDAY

grammar = Grammar(script="[\u3400-\u9fff]")

PARTS = {
    **dict.fromkeys(["凌晨", "后半夜"], Part.DAWN),
    **dict.fromkeys(["早上", "早晨", "清晨", "一早", "一大早"], Part.EARLY),
    **{"上午": Part.MORNING, "中午": Part.MIDDAY, "午间": Part.MIDDAY},
    **dict.fromkeys(["下午", "午后"], Part.AFTERNOON),
    **dict.fromkeys(["傍晚", "黄昏"], Part.DUSK),
    **dict.fromkeys(["晚上", "晚间", "夜晚", "夜里", "夜间"], Part.EVENING),
    **dict.fromkeys(["深夜", "半夜", "睡前"], Part.NIGHT),
}
UNITS = {
    "秒": "seconds",
    **{"分钟": "minutes", "小时": "hours", "钟头": "hours", "天": "days", "日": "days"},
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
    "下午茶|早上好|上午好|中午好|下午好|晚上好|一点一?点|[早晚快慢多少好差]一点(?![半钟十\\d])",
)


@grammar.rule("此刻|现在(?=$|[,。!?]|就?(?:开始|出发))")
def _now(match: Match, now: datetime) -> Piece:
    return present(now)


@grammar.rule(any_of(PARTS))
def _part(match: Match, now: datetime) -> Piece:
    return Piece(part=PARTS[match[0]])


@grammar.rule(
    rf"(早|晚)(?={N}[点:])", r"(?<=[周期拜][一二三四五六日天])(早|晚)(?![点饭餐会自一些到])"
)
def _short_part(match: Match, now: datetime) -> Piece | None:
    if match.string.endswith("最", 0, match.start()):
        return None
    return Piece(part=Part.EARLY if match[1] == "早" else Part.EVENING)


@grammar.rule(f"(?:正午|午夜)(?!{N})|下班(?=[之以]?前|时)|下班[之以]?后")
def _named_hour(match: Match, now: datetime) -> Piece:
    if match[0].endswith("后"):
        return Piece(part=Part.EVENING)
    if match[0] == "下班":
        return Piece(clock=END_OF_WORK)
    return clock(12 if match[0] == "正午" else 24, exact=True)


@grammar.rule(f"(?:正午|午夜)(?={N})")
def _named_part(match: Match, now: datetime) -> Piece:
    return Piece(part=Part.MIDDAY if match[0] == "正午" else Part.NIGHT)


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
    rf"(?:(?P<count>\d{{1,3}}\.\d\d?|{N}|俩) ?(?:[到至~-]?"
    rf"(?P<most>{N}))? ?(?P<ge>个)?(?P<half>半)?|半个?)多? ?"
    rf"(?!(?<=一个){WEEK}(?:末|{WEEKDAY}(?![天个])))"
    r"(?P<unit>秒|分钟|小时|钟头|天(?!气)|周(?![报会末])|星期"
    r"|礼拜|(?<=[个半多])月|年(?![级会])|日(?=[之以]?[内后]))"
    rf"钟?(?P<and_half>半)?(?:零?(?<=[时头零])(?P<minutes>{N})分钟?)?"
)
def _length(match: Match, now: datetime) -> Piece | None:
    """Of "两三个小时" the longer counts."""
    said = (match["most"] or match["count"] or "0").replace("俩", "两")
    count = float(said) if "." in said else number(said)
    if match["unit"] == "年" and count > 99:
        return None
    if match["half"] or match["and_half"] or not match["count"]:
        count += 0.5
    return lasting(count + number(match["minutes"] or "0") / 60, UNITS[match["unit"]])


@grammar.rule("([一两三])刻钟")
def _quarters(match: Match, now: datetime) -> Piece:
    return lasting(15 * number(match[1]), "minutes")
