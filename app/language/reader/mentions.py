"""Which things a clause points at: by name, day, hour, person, place in a list, or as "it"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import TypeVar

from app.language.reader import moments
from app.language.reader.clauses import Clause, WordSpan
from app.language.reader.features import EVENT, TASK
from app.language.reader.matching import Index, fold, is_generic
from app.language.reader.sheet import Referent, Sheet
from app.language.scene import SceneName
from app.language.when import When

Item = TypeVar("Item")

LEAST_LIKENESS = 0.27
_A_TIE = 0.06
_A_CHARACTER = 0.3
"""More than a generic character, such as 会 or 课, adds to an overlap."""
_LEAST_HINT = 1.0
_AND = re.compile(r"[和跟与及、]| and | & ")
_ONE = r"[那这][一]?[个场节条项件]|\b(?:one|meeting|event|appointment|call|class|task)\b(?!s)"
_MANY = (
    r"\b(?:meetings|events|appointments|calls|classes|sessions|tasks|them|those|both)\b|[这那]些|们"
)
_PLACE = re.compile(
    r"(?:第[一二三四五1-5]|头一|最后一?|中间那?)[个条场项]"
    r"|(?:the )?(?:first|second|third|last|middle) one"
)
_PLACE_OF_NAMED = re.compile(r"(?:(?<=\bmy )|(?<=the ))(?:first|second|third|last)(?= )")
_CLASHING = r"(撞|冲突|重叠).?的|(one|whatever|meeting|that) (clash|conflict|overlap)\w* with"
_CLEARS = r"清|空出|腾出|的(?:安排|[日行]程|事)|\b(?:clear|wipe|empty|free up)\b"
_CLASSES = r"课|\b(?:class|classes|lectures?|lessons?)\b"
_EVERYTHING = (
    r"所有|一切|凡是|[啥事活的][也都全]|什么"
    r"|\b(?:(?:every|any)thing|whatever|plans|meetings|bookings|commitments|stuff)\b"
)
_OVERDUE = r"过期|逾期|超期|overdue|past due"
_SAYS_TASK = r"任务|待办|截止|到期|提醒|\b(?:tasks?|to-?dos?|due|deadlines?|reminders?)\b"


def targets(sheet: Sheet, clause: Clause, kind: str = "", *, prefers: str = "") -> list[Referent]:
    """Empty if it is unclear; `sheet.candidates` then holds what it could be."""
    found, is_clear = _search(sheet, clause, kind, prefers)
    if not ((found and is_clear) or sheet.is_stale):
        among = found or [t for t in sheet.known.values() if kind in ("", t.kind)]
        if not clause.says("except") and (hinted := hinted_at(sheet, clause, among)):
            found, is_clear = hinted, True
    if len(found) == 1 and any(_is_a_namesake(sheet, w, found[0]) for w in clause.words("t")[:1]):
        is_clear = False
    if len(found) == 1 and clause.has(_CLASHING) and "end" in found[0].fields:
        found = _clashing(sheet, found[0]) or found
    if len(found) > 1 and (extreme := _by_length(clause)):
        found, is_clear = [extreme(found, key=_length)], True
    if sheet.meant and (sheet.corrects or not (found and is_clear)):
        found, is_clear, sheet.meant = list(sheet.meant), True, ()
    if not (found and is_clear):
        sheet.candidates = sheet.candidates or tuple(found)
        sheet.is_unclear = True
        names = [words for words in clause.words("t", "e") if not is_generic(words)]
        sheet.score -= 0.4 if found else 1.2 if names else 1.6
        if not sheet.scene.project:
            unknown = (words for words in names if words not in sheet.scene.habits)
            sheet.not_found += tuple(words for words in unknown if not named(sheet, words, found))
        return []
    sheet.subject = tuple(thing.key for thing in found)
    return found


def _clashing(sheet: Sheet, event: Referent) -> list[Referent]:
    start, end = event.fields["start"], event.fields["end"]
    others = (thing for thing in sheet.known.values() if thing.kind == EVENT and thing != event)
    return [
        thing for thing in others if thing.fields["start"] < end and start < thing.fields["end"]
    ]


def hinted_at(sheet: Sheet, clause: Clause, among: Sequence[Referent]) -> list[Referent]:
    """The one thing that the talk around an order is plainly about, though no span names it."""
    talk = "，".join(each.plain for each in (*sheet.asides[-2:], clause))
    shared = sheet.index.overlaps(talk)
    rated = sorted({(shared.get(thing.title, 0), thing.title) for thing in among}, reverse=True)
    (most, title), (second, _other), *_rest = [*rated, (0, ""), (0, "")]
    if most < _LEAST_HINT or most - second < 0.5:
        return []
    sheet.score -= 0.5
    alike = _in_order(sheet, [thing for thing in among if thing.title == title])
    return _likeliest(sheet, clause, alike) if not clause.says("all") else alike


def _by_length(clause: Clause) -> Callable[..., Referent] | None:
    if clause.has(r"(最|较|比较)(长|久|费|花|耗)|longest|biggest|the longer"):
        return max
    return min if clause.has(r"(最|较|比较)(短|省|快)|shortest|smallest|the shorter") else None


def _length(thing: Referent) -> timedelta:
    fields = thing.fields
    hours = timedelta(hours=fields.get("estimated_sections", 0))
    return fields["end"] - fields["start"] if "end" in fields else hours


def chosen(sheet: Sheet, clause: Clause, offered: list[Referent]) -> list[Referent]:
    """What an answer to "which one?" picks, by time, name or place."""
    whens = [span.value for span in clause.spans if isinstance(span.value, When)]
    near = during(sheet, offered, moments.joined(whens))
    if whens and not near:
        # Things that are over are named by their weekday too.
        back = [w.model_copy(update={"day": w.day and w.day - 7 * moments.DAY}) for w in whens]
        near = during(sheet, offered, back)
    words = " ".join(clause.words("t", "e", "n", "p")) or clause.text
    alike = named(sheet, words, near, least=0.2) or (
        near if whens or clause.said("nth", "all") else []
    )
    alike = placed(alike, clause.words("nth"))
    return (
        alike
        if clause.says("all") or len({t.title for t in alike}) == len(alike) == 1
        else _likeliest(sheet, clause, alike)[: len({t.title for t in alike}) == 1]
    )


def _search(sheet: Sheet, clause: Clause, kind: str, prefers: str) -> tuple[list[Referent], bool]:
    names = [span for span in clause.said("t", "e") if not is_generic(span.text)]
    names = [replace(span, text=words) for span in names for words in _apart(sheet, span.text)]
    names = [span for span in names if not _PLACE.fullmatch(fold(span.text))]
    if len(names) > 1 and not (_AND.search(clause.text) or clause.action == "swap"):
        # With no "and" between them, they may be parts of one name.
        joined = " ".join(dict.fromkeys(span.text for span in names))
        is_one = max(sheet.index.scores(joined).values(), default=0) > 0.8
        names = [replace(names[0], text=joined)] if is_one else names
    whens, places = moments.joined(clause.times("old")), clause.words("nth")
    if names and not whens and not sheet.index.scores(names[0].text):
        # "The morning one" is no name, but a time.
        part = moments.reread("in the " + names[0].text.removesuffix(" one"), sheet.scene)
        names, whens = ([], [part]) if isinstance(part, When) else (names, whens)
    people = clause.words("p") if kind != TASK and not sheet.scene.project else []
    finder = _PLACE_OF_NAMED if names else _PLACE
    place = None if places else finder.search(fold(clause.text))
    if place and not (names and sheet.index.scores(place[0])):
        places = [place[0]]
        clause = replace(clause, spans=[*clause.spans, WordSpan("nth", place[0])])
    is_all = bool(clause.said("all")) or clause.says("all", "rest") or clause.has(_MANY)
    is_all |= not names and clause.has(_CLEARS) and clause.action == "delete" and not whens
    is_all &= not (names and clause.says("rest") and clause.says("keep"))
    pool = sheet.everything
    pool = [thing for thing in pool if kind in ("", thing.kind)]
    if is_all and clause.says("keep", "except") and not clause.said("but") and whens:
        # In "move all of Thursday, not the dentist", the one thing named is the exception.
        pool = [t for t in pool if all(t not in named(sheet, s.text, pool) for s in names[-1:])]
        names, clause = names[:-1], replace(clause, mentions=())
    spared = [t for words in clause.words("but") for t in named(sheet, words, pool, loosely=True)]
    pool = [thing for thing in pool if thing not in spared]
    if is_all and not spared and clause.words("but") and not clause.says("wrong"):
        sheet.left_out += tuple(clause.words("but"))
        return [], False
    if clause.has(_OVERDUE):
        late = [
            t for t in pool if (t.fields.get("deadline_at") or sheet.scene.now) < sheet.scene.now
        ]
        return late, True
    wordings = [span.text for span in names] or people or _loose(sheet, clause, pool)
    if _by_length(clause):
        wordings = [words for words in wordings if named(sheet, words, pool)]
    if clause.has(_SAYS_TASK) or clause.says("due"):
        prefers = TASK
    is_any_kind = is_all and prefers == TASK and clause.says("calendar", "meeting")
    stray = "" if wordings or places else _beside_its_time(clause) if is_all else clause.stray
    if len(stray) > 1 and (whens or not sheet.lines):
        wordings = [stray] * bool(named(sheet, stray, during(sheet, pool, whens), least=0.35))
    if not wordings:
        things, is_clear = _unnamed(sheet, clause, pool, whens, prefers or kind, is_all=is_all)
        if stray and _may_be_another(sheet, clause, whens, things):
            shared = sheet.index.overlaps(stray)
            alike = [thing for thing in things if shared.get(thing.title, 0) > _A_CHARACTER]
            is_a_name = len(stray) > 1 and clause.has(rf"(^|[的把 ]){re.escape(fold(stray))}")
            sheet.not_found += (stray,) * (is_a_name and not alike)
            return alike or things, bool(whens) and len({thing.title for thing in alike}) == 1
        return things, is_clear
    found: list[Referent] = []
    is_many = len(wordings) == 1 and (is_all or len(whens) > 1 or bool(people and not names))
    for number, words in enumerate(wordings):
        own = whens[number : number + 1] if len(whens) == len(wordings) else whens
        near = during(sheet, pool, own)
        for person in people if names else ():
            near = named(sheet, person, near, loosely=True) or near
        alike = named(sheet, words, near, loosely=is_many or bool(places), scoring=True)
        if not alike and own:
            # The name is not the title, or the day is wrong. Either way the person should choose.
            alike = named(sheet, words, pool) or [thing for thing in near if thing.kind == EVENT]
            if len(alike) != 1 or not (own[0].clock or own[0].part or alike[0] not in near):
                return _in_order(sheet, alike), False
            sheet.score -= 0.7
        if not alike and len(wordings) > 1:
            sheet.not_found += (words,)
            continue
        wanted = prefers or (TASK if names and names[number].role == "t" and not own else EVENT)
        alike = _in_order(sheet, [t for t in alike if t.kind == wanted or is_any_kind] or alike)
        if places:
            alike = placed(alike, places)
        elif not (len(wordings) == 1 and (is_all or len(whens) > 1 or _skips(clause, own, alike))):
            alike = _likeliest(sheet, clause, alike)
            if len(alike) > 1:
                return alike, False
        found += [thing for thing in alike if thing not in found]
    return found, True


def _beside_its_time(clause: Clause) -> str:
    """Stray words that could narrow "all of this week's". Those beyond a pause are a reason."""
    if clause.says("meeting", "calendar", "todo") or clause.said("but") or clause.has(_EVERYTHING):
        return ""
    old = [span.text for span in clause.spans if span.role == "old" and span.value]
    pieces = re.split(r"[,，;；。.]|(?<![ -~]) ", clause.text)
    own = " ".join(piece for piece in pieces if old and old[0] in piece)
    return " ".join(words for words in clause.stray.split() if words in own)


def _is_a_namesake(sheet: Sheet, words: str, thing: Referent) -> bool:
    """Whether the words open with another thing's name: 线代作业 is not 数据结构作业."""
    if words[:2].isascii() or sheet.index.scores(words).get(thing.title, 0) >= 0.6:
        return False
    scores = sheet.index.scores(words[:2])
    return scores.get(thing.title, 0) < 0.5 and max(scores.values(), default=0) > 0.7


def _skips(clause: Clause, whens: list[When], alike: list[Referent]) -> bool:
    """Whether every such event in some days is meant, as in "no gym this week"."""
    is_one_kind = len({thing.title for thing in alike}) == 1
    return clause.action == "delete" and is_one_kind and any(when.last_day for when in whens)


def _may_be_another(
    sheet: Sheet, clause: Clause, whens: list[When], things: list[Referent]
) -> bool:
    """Whether stray words, which match nothing, may name what is meant in place of `things`.

    "Skip running this week" must not clear the week, nor "gym is moved" move the last task.
    """
    if whens:
        is_shown = not whens[0].day and any(thing.key in sheet.subject for thing in things)
        is_pointed = whens[0].clock or (len(things) == 1 and (is_shown or clause.says("meeting")))
        return not (is_pointed or clause.has(_CLEARS))
    if sheet.lines or clause.says("it") or clause.action not in ("change", "delete"):
        return False
    # A name opens the clause and runs on into its verb. "怪我，改到周五" only opens with a remark.
    opening = re.sub("^(?:the |把)", "", re.split("[,，]", fold(clause.text))[0])
    has_verb = clause.says("move", "cancel") or clause.has(r"\b(is|are)\b")
    is_remark = clause.has(",") and not any(fold(span.text) in opening for span in clause.spans)
    return has_verb and not is_remark and opening.startswith(fold(clause.stray[:2]).strip())


def _apart(sheet: Sheet, words: str) -> list[str]:
    """The names in "gas and power": two, unless one title holds both."""
    parts = [part for part in _AND.split(words) if part.strip()]
    best = {
        max(scores, key=scores.__getitem__, default="") for scores in map(sheet.index.scores, parts)
    }
    return parts if len(best) == len(parts) > 1 and all(best) else [words]


def _loose(sheet: Sheet, clause: Clause, pool: Sequence[Referent]) -> list[str]:
    """Words that the tagger passed over, though they are plainly a title's."""
    mentions = (words for words in clause.mentions if not is_generic(words))
    return [words for words in mentions if named(sheet, words, pool, least=0.8)][:1]


def _unnamed(
    sheet: Sheet,
    clause: Clause,
    pool: list[Referent],
    whens: list[When],
    kind: str,
    *,
    is_all: bool,
) -> tuple[list[Referent], bool]:
    scene, places = sheet.scene, clause.words("nth")
    keys = {thing.key for thing in pool}
    subject = [thing for thing in sheet.things(*sheet.subject) if thing.key in keys]
    is_card = sheet.has_card_in_hand
    shown = [thing for thing in sheet.things(*scene.shown) if thing.key in keys]
    of_kind = [t for t in pool if t.kind == (kind or EVENT) and t.key not in sheet.touched]
    if places and not whens and not clause.has("下一?[个场节次]|next|upcoming"):
        order = (
            [line.key for line in sheet.lines] if is_card and len(sheet.lines) > 1 else scene.shown
        )
        if not order and scene.last_lookup and not clause.says("meeting"):
            # The list has expired, and what was second then may not be now.
            sheet.lookups, sheet.is_stale = (scene.last_lookup,), True
        if order or sheet.is_stale:
            return [t for t in sheet.things(*placed(order, places)) if t.key in keys], True
    is_that_day = clause.has("那天|当天|那会|那段|that (day|morning|afternoon)")
    is_of_that_day = is_that_day or (is_all and clause.action != "done")
    if (
        is_of_that_day
        and not whens
        and sheet.last_time
        and (len(subject) < 1 + is_all or sheet.touched)
    ):
        whens = [sheet.last_time]
    if whens:
        in_hand = during(sheet, subject if is_card or scene.question else [], whens)
        if not in_hand and not whens[0].day:
            in_hand = during(sheet, [*shown, *subject][: len(shown) or None], whens)
        found = in_hand or _in_order(sheet, during(sheet, of_kind, whens))
        is_of_classes = clause.has(_CLASSES) and not clause.said("but")
        if is_of_classes and any(event.series for event in scene.events):
            # "No classes tomorrow" leaves the dentist alone.
            found = [t for t in found if t.fields.get("series") or re.search(_CLASSES, t.title)]
            if not found:
                return [], False
        found = found or during(sheet, [t for t in pool if t.key not in sheet.touched], whens)
        if found and not whens[0].day and not in_hand:
            day = sheet.last_time.day if sheet.last_time else None
            found = _on(found, day) or _on(found, found[0].time)
        if not found and is_card and len(subject) == 1 and not is_all:
            found = subject
        is_hour = whens[0].clock and not (whens[0].is_onwards or whens[0].end_clock)
        is_one = len(whens) == 1 and not is_all and (is_hour or clause.has(_ONE))
        return placed(found, places), bool(places) or len(found) == 1 or not is_one
    if places:
        coming = _in_order(sheet, [thing for thing in of_kind if thing.time])
        today = _on(coming, coming[0].time) if coming and clause.has("最后|last") else coming
        return placed(today, places), True
    if _by_length(clause):
        return subject if len(subject) > 1 else of_kind, False
    if is_all:
        others = [thing for thing in subject or shown if thing.key not in sheet.touched]
        others = others or [thing for thing in shown if thing.key not in sheet.touched]
        is_sweeping = clause.says("todo", "calendar", "meeting") or clause.has("所有|everything")
        is_sweeping |= kind == TASK and clause.says("except")
        return others or subject or _in_order(sheet, of_kind * is_sweeping), True
    subject = subject or shown
    if len(subject) > 1 and clause.action == "swap":
        return subject, True
    if len(subject) > 1 and any(thing.is_new for thing in subject):
        subject = subject[-1:]
    sheet.score -= 0.3
    return subject, len(subject) == 1 or is_card or bool(sheet.touched)


def named(
    sheet: Sheet,
    words: str,
    pool: Sequence[Referent],
    *,
    loosely: bool = False,
    scoring: bool = False,
    least: float = LEAST_LIKENESS,
) -> list[Referent]:
    """Those most like the words. `loosely` takes all that hold the words, as "all reviews" does."""
    scores = sheet.index.scores(words)
    if fresh := [thing.title for thing in pool if thing.title not in sheet.kinds]:
        scores |= Index(fresh).scores(words)
    in_hand = {*sheet.subject, *sheet.scene.shown}
    rated = [(scores[t.title] + 0.07 * (t.key in in_hand), t) for t in pool if t.title in scores]
    best = max((score for score, _thing in rated), default=0)
    if best < least:
        return []
    if scoring:
        sheet.score += min(best, 1) - 0.6
    return [thing for score, thing in rated if score >= best - (0.2 if loosely else _A_TIE)]


def during(sheet: Sheet, pool: list[Referent], whens: Sequence[When]) -> list[Referent]:
    if not whens:
        return pool
    today, moved = sheet.today, {x.key: x.args.get("start") for x in sheet.lines}
    return [
        thing
        for thing in pool
        if any(
            moments.covers(when, thing.time, today)
            or moments.covers(when, moved.get(thing.key), today)
            for when in whens
        )
    ]


def _on(things: Sequence[Referent], day: date | None) -> list[Referent]:
    day = day and moments.day_of(day)
    return [thing for thing in things if thing.time and moments.day_of(thing.time) == day]


def _in_order(sheet: Sheet, things: Sequence[Referent]) -> list[Referent]:
    """By time, and without events that are over unless all are."""
    now = sheet.scene.now
    coming = [thing for thing in things if thing.fields.get("end", now) >= now] or things
    return sorted(coming, key=lambda thing: str(moments.written(thing.time or date.max)))


def _likeliest(sheet: Sheet, clause: Clause, alike: list[Referent]) -> list[Referent]:
    """Of several with one title: the one in hand, the one on the day in question, or the next."""
    if len({thing.title for thing in alike}) != 1:
        return alike
    in_hand = [thing for thing in alike if thing.key in (*sheet.subject, *sheet.scene.shown)]
    leads = [s.value for s in clause.spans if isinstance(s.value, When) and s.value.clock]
    days = (when.day for when in (*leads, sheet.last_time) if when and when.day)
    return (in_hand or _on(alike, next(days, None)) or alike)[:1]


def placed(items: Sequence[Item], places: Sequence[str]) -> list[Item]:
    """The items that words such as 第二个, "the last" and "the first two" pick."""
    picked: list[Item] = []
    for words in map(fold, places):
        counts = moments.numbers_in(words.replace(" one", "").replace("最后一", "最后"))
        is_from_end = any(word in words for word in ("后", "倒数", "末", "last", "final", "latter"))
        order = items[::-1] if is_from_end else items
        if "中" in words or "middle" in words:
            picked += items[len(items) // 2 :][:1]
        elif counts and "第" not in words and _counts_several(words):
            picked += order[: counts[-1]]
        else:
            picked += [item for n in counts or [1] for item in order[n - 1 : n]]
    return picked if places else list(items)


def _counts_several(words: str) -> bool:
    first, _space, rest = words.removeprefix("the ").partition(" ")
    is_english = first in ("first", "last", "next", "top") and rest[:3] in (
        "two",
        "thr",
        "fou",
        *"2345",
    )
    return is_english or words[0] in "前头后最"


def anchor(sheet: Sheet, clause: Clause, role: str, whens: Sequence[When]) -> Referent | None:
    """The thing that a time hangs on, as in "an hour before the interview"."""
    for words in clause.words(role):
        pool = sheet.everything
        pool = [thing for thing in pool if thing.time]
        near = during(sheet, pool, whens) or pool
        if is_generic(words) or fold(words) in ("it", "它"):
            alike = near if whens and near is not pool else sheet.things(*sheet.subject)
        else:
            alike = named(sheet, words, near, scoring=True, least=0.35)
        alike = _in_order(sheet, [thing for thing in alike if thing.kind == EVENT] or alike)
        if alike := placed(alike, clause.words("nth") if clause.action != "change" else ()):
            return _likeliest(sheet, clause, alike)[0]
    return None


def member(sheet: Sheet, words: str) -> SceneName | None:
    if fold(words) in ("我", "我自己", "自己", "i", "me", "myself"):
        words = sheet.scene.speaker
    return closest(words.lstrip("@"), sheet.scene.members)


def people(sheet: Sheet, clause: Clause) -> list[SceneName]:
    """The colleagues that a clause names, in full or by a short form."""
    text = fold(clause.text)
    whole = [one for one in sheet.scene.members if re.search(_whole(one.name), text)]
    found = [*whole, *filter(None, (member(sheet, words) for words in clause.words("p")))]
    return sorted(dict.fromkeys(found), key=lambda one: text.find(fold(one.name)))


def _whole(name: str) -> str:
    return rf"(?<![a-z]){re.escape(fold(name))}(?![a-z])"


def closest(words: str, among: Sequence[SceneName]) -> SceneName | None:
    """The one that the words name, if only one is like them."""
    scores = Index(each.name for each in among).scores(words)
    rated = sorted(((scores.get(each.name, 0), each) for each in among), key=lambda it: -it[0])
    is_tie = len(rated) > 1 and rated[1][0] > rated[0][0] - _A_TIE
    return rated[0][1] if rated and rated[0][0] >= 0.35 and not is_tie else None
