"""Chinese holidays and lunar dates."""

import re
from datetime import datetime

from app.language.numbers import ZH as N
from app.language.numbers import number
from app.language.times import days
from app.language.times.grammar import Grammar, Match, Piece, any_of
from app.language.times.zh_days import HAN, YEAR, year_of

grammar = Grammar(script=HAN)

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

grammar.decoys("(?:写|看|做|用|通|经|超|错)过(?=年)")
grammar.vague(
    f"(?:国庆|春节|五一|元旦)节?(?:假期)?[之以]?后(?!的?{N})(?:的?第一[天周]|的?第一个工作日)?"
)


@grammar.rule(rf"(?:{YEAR})?(?P<name>{any_of(HOLIDAYS)})节?(?:假期|长假)?")
def _holiday(match: Match, now: datetime) -> Piece | None:
    text = match.string
    if DESCRIBED.match(text, match.end()):
        return None
    piece = days.holiday(now.date(), HOLIDAYS[match["name"]], year_of(match, now))
    previous = text[max(match.start() - 1, 0) : match.start()]
    if previous.isalpha() and previous not in "我在到至成" and not LINKED.match(text, match.end()):
        piece.gives_way, piece.weak = True, previous in AFTER_VERB
    return piece


@grammar.rule(
    rf"(?:{YEAR})?{LUNAR}{MONTH}的?初?(?P<day>{N})[日号]?",
    rf"{LUNAR}{YEAR}{MONTH}的?初?(?P<day>{N})[日号]?",
    rf"(?:{YEAR})?{MONTH}初(?P<day>[一二三四五六七八九十])(?![起定直点个次天周些下])",
    rf"(?:{YEAR})?(?P<leap>)(?P<month>[正冬腊](?=月)|大年(?=[初廿二]))月?初?(?P<day>{N})[日号]?",
    rf"(?:{YEAR})?(?P<leap>)(?P<month>八)月(?P<day>十五)",
)
def _lunar_date(match: Match, now: datetime) -> Piece:
    month, day = MONTHS.get(match["month"]) or number(match["month"]), number(match["day"])
    return days.lunar(now.date(), month, day, year_of(match, now), bool(match["leap"]))


grammar.vague(rf"(?:每个?月的?)?{LUNAR}(?:{MONTH}|每个?月)?(?:的?初?{N}[日号]?)?(?<![历的 ])")
