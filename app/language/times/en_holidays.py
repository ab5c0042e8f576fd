"""English names of holidays."""

import re
from datetime import datetime

from app.language.times import days
from app.language.times.en_days import AFTER_PREPOSITION, SHIFTS, WHICH, WHOLE_WORDS, YEAR, year_of
from app.language.times.grammar import Grammar, Match, Piece, any_of

grammar = Grammar(script="[a-z]", frame=WHOLE_WORDS)

HOLIDAYS = {
    **{"new years day": "new year", "new years": "new year", "new years eve": "new year's eve"},
    **{"christmas": "christmas", "christmas day": "christmas", "xmas": "christmas"},
    **{"christmas eve": "christmas eve", "valentines day": "valentine", "easter": "easter"},
    **{"halloween": "halloween", "thanksgiving": "thanksgiving", "may day": "may day"},
    **{"mothers day": "mothers", "fathers day": "fathers", "national day": "national"},
    **dict.fromkeys(["chinese new year", "lunar new year", "spring festival"], "spring"),
    **{"lantern festival": "lantern", "dragon boat festival": "dragon boat"},
    **{"new year": "new year", "boxing day": "boxing", "independence day": "independence"},
    **dict.fromkeys(["workers day", "international workers day", "labour day"], "may day"),
    **{"labor day": "labor", "memorial day": "memorial", "thanksgiving day": "thanksgiving"},
    **dict.fromkeys(["martin luther king day", "mlk day"], "king"),
    **dict.fromkeys(["st patricks day", "saint patricks day"], "patrick"),
    **{"good friday": "good friday", "easter sunday": "easter", "easter monday": "easter monday"},
    **{"black friday": "black friday", "earth day": "earth", "april fools day": "fools"},
    **{"womens day": "women", "childrens day": "children", "teachers day": "teachers"},
    **{"new year eve": "new year's eve", "cyber monday": "cyber monday"},
    **{f"{name} day": name for name in ("veterans", "presidents", "columbus", "groundhog")},
    "juneteenth": "juneteenth",
    "mid-autumn festival": "mid-autumn",
}
HOLIDAY = any_of(HOLIDAYS).replace("s ", "'?s'? ").replace("years", "year'?s")


@grammar.rule(
    rf"(?:{WHICH} )?(?P<name>{HOLIDAY}){YEAR}",
    rf"(?P<which>)(?P<years>)(?P<year>(?:19|20)\d\d) (?P<name>{HOLIDAY})",
)
def _holiday(match: Match, now: datetime) -> Piece:
    name = HOLIDAYS[match["name"].replace("'", "")]
    piece = days.holiday(now.date(), name, year_of(match, now))
    if piece.day and SHIFTS.get(match["which"]) == -1:
        return days.holiday(now.date(), name, piece.day.year - 1)
    piece.gives_way = not re.compile(AFTER_PREPOSITION).match(match.string, match.start())
    return piece
