"""The search among whole readings of a message for the likeliest that explains all of it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from itertools import count, groupby, pairwise, takewhile

from app.language.reader import clauses, features, mentions, moments
from app.language.reader.builders import needs, plans
from app.language.reader.builders.registry import IDLE, build
from app.language.reader.clauses import SEVERAL, Clause, WordSpan
from app.language.reader.features import Token
from app.language.reader.matching import Index, fold
from app.language.reader.sheet import MAKERS, Referent, Sheet, SheetLine, Unfit
from app.language.scene import Scene
from app.language.when import When

_FIRST_PERSON = re.compile(r"我(?!们)|只|给我|\b(?:i|my|mine|only|ours)\b")
_CHOOSING = re.compile(r"我是|只|\b(?:i'm|i am|mine|only)\b")
_HEADED = re.compile(r"(?:题目|主题|subject|topic) ?: ?([^\n]{2,60})")

MOST_LINES = 60
"""Reading stops once a paste has given this many things, and says what it left."""
_PASTED = 80
"""In tokens. Of pasted text, only dated things count."""
_CODE = re.compile(r"\d{4,}")
_BULLET = re.compile(r"^ *[-*•·☐□]", re.M)
_LONG = 250
_SOFTENING = 0.85
"""The model is surer of itself than it should be on wordings that it has not met."""
_LEAST_CHANCE = 0.01
_MOST_COST = 2.5
"""Of going against the model at a pause, however sure it is."""
_MAKING = ("task", "event", "remind")
_WRITING = (
    *_MAKING,
    "change",
    "delete",
    "done",
    "assign",
    "swap",
    "place",
    "week",
    "draft",
    "kickoff",
)
_OF_A_CARD = ("yes", "no", "pick", "only", "also", "same", "meant", "keep")
_OF_A_TEAM = ("meet", "chase", "stuck", "blocked", "started", "comment")
_OF_A_NEED = (*needs.ASPECTS, "withdraw", "skip", "narrow", "draft", "kickoff", "discard")


def _tidy_paste(sheet: Sheet) -> None:
    made = [line for line in sheet.lines if line.key in sheet.sources and line.name in MAKERS]
    if len(made) > 1:
        listed = _without_heading(sheet, made)
        kept = _ones_own(sheet, listed)
        others = (line for line in listed if line not in kept and _is_dated(sheet, line))
        sheet.left_out += tuple(str(line.args["title"]) for line in others if "title" in line.args)
        sheet.lines = tuple(line for line in sheet.lines if line in kept or line not in made)
    elif made and (heading := _HEADED.search(fold(sheet.text))):
        title = sheet.text[heading.start(1) : heading.end(1)].strip()
        sheet.put(sheet.things(made[0].key)[0], made[0].name, title=title)


def _without_heading(sheet: Sheet, made: list[SheetLine]) -> list[SheetLine]:
    """A day with no hour, above hours with no day, is only what those are listed under."""
    first, second = (
        [token.shape for token in sheet.sources[line.key] if token.is_time] for line in made[:2]
    )
    is_heading = first == ["day"] and second and not any("day" in shape for shape in second)
    return made[1:] if is_heading and "hour" in second[0] else made


def _ones_own(sheet: Sheet, made: list[SheetLine]) -> list[SheetLine]:
    """With "I am in Year 4" beside a notice, only the things that it shares a word with."""
    undated = [line for line in made if not _is_dated(sheet, line)]
    said = [aside.text for aside in sheet.asides] + [_words(sheet, line) for line in undated]
    own = " ".join(words for words in said if _FIRST_PERSON.search(fold(words)))
    listed = {line.key: _words(sheet, line) for line in made if _words(sheet, line) not in own}
    shared = Index(listed.values()).overlaps(own)
    overlaps = {key: shared.get(words, 0) for key, words in listed.items()}
    least, most = min(overlaps.values(), default=0), max(overlaps.values(), default=0)
    if most - least < (0.4 if _CHOOSING.search(fold(own)) else 0.9) or not (
        "\n" in sheet.text or len(sheet.text) > 50
    ):
        return made
    return [line for line in made if overlaps.get(line.key, -1) - least > (most - least) * 0.4]


def _is_dated(sheet: Sheet, line: SheetLine) -> bool:
    return any(token.is_time for token in sheet.sources[line.key])


def _words(sheet: Sheet, line: SheetLine) -> str:
    tokens = (token for token in sheet.sources[line.key] if not token.is_time)
    return " ".join(sheet.text[token.start : token.end] for token in tokens)


class ParsedMessage:
    """A message in its scene. It keeps what the models made of each stretch of it."""

    def __init__(self, text: str, scene: Scene) -> None:
        self.blank = Sheet.of(text, scene)
        self.tokens = features.tokenize(text, moments.scan(text, scene), scene.now.date())
        features.mark_mentions(self.tokens, self.blank.index, self.blank.kinds)
        self.cuts = clauses.cuts(self.tokens) | dict.fromkeys(_rows(text, self.tokens), 1.0)
        self.size = 1 + sum(chance > 0.5 for chance in self.cuts.values())
        """How many clauses it likeliest has."""
        self.looks_pasted = len(self.tokens) > _PASTED or (
            len(self.tokens) > _PASTED // 3
            and any(t.word == "【" or "past" in t.shape or _CODE.match(t.word) for t in self.tokens)
        )
        opening = takewhile(lambda token: token.word not in (":", '"', "“"), self.tokens[:14])
        self.is_about_words = (
            any("<wording>" in token.classes for token in opening)
            and not _holds(self.tokens, "remind", "todo", "calendar")
            and any(token.word in (":", '"', "“") for token in self.tokens)
        )
        """It asks to have a passage translated or polished, so the passage is no order."""
        self._chances: dict[tuple[int, int, str], dict[str, float]] = {}
        self._clauses: dict[tuple[int, int, str], Clause] = {}

    def readings(self, meant: Sequence[Referent] = (), *, overrules: bool = False) -> list[Sheet]:
        """The best first. Those after it differ in the last clause, or in where clauses end.

        A best-first search: a doubtful cut is only tried while it could still win.
        """
        blank = replace(self.blank, meant=tuple(meant), corrects=tuple(meant) * overrules)
        found: list[Sheet] = []
        reached: dict[int, float] = {}
        order = count()
        ways = [(cost, next(order), 0, end, blank, "") for end, cost in self._ends(0)]
        heapify(ways)
        while ways and not (found and 0.4 - ways[0][0] < found[0].score):
            cost, _order, start, end, before, previous = heappop(ways)
            before = replace(before, score=-cost)
            if len(before.lines) + len(before.lookups) > MOST_LINES:
                before.left_out += (blank.text[self.tokens[start].start :],)
                return [before]
            rated = sorted(self._tried(before, start, end, previous), key=lambda it: -it[0].score)
            sheet, action = rated[0]
            if end == len(self.tokens) or sheet.is_complete:
                found = sorted(found + [it[0] for it in rated], key=lambda sheet: -sheet.score)
            elif sheet.score > reached.get(end, -math.inf):
                reached[end] = sheet.score
                for stop, more in self._ends(end):
                    heappush(ways, (more - sheet.score, next(order), end, stop, sheet, action))
        for sheet in found:
            _tidy_paste(sheet)
        return found or [self.blank]

    def _ends(self, start: int) -> Iterator[tuple[int, float]]:
        """Where a clause from here may end, and how much less likely each is than the likeliest."""
        size, passed = len(self.tokens), 0.0
        most = _MOST_COST if size < _PASTED else 1.5 * (size < _LONG)
        last = min(start + features.LONGEST_CLAUSE, size)
        for place in range(start + 1, last):
            if (chance := self.cuts.get(place)) is None:
                continue
            is_pause = self.tokens[place - 1].word in features.PAUSES
            odds = 0.7 * math.log((chance + 1e-9) / (1 - chance + 1e-9))
            odds = max(min(odds, _MOST_COST), -_MOST_COST) if is_pause and chance < 1 else odds
            if -odds <= most:
                yield place, passed + max(-odds, 0)
            passed += max(odds, 0)
            if passed > most:
                return
        if last > start:
            yield last, passed

    def _tried(
        self, before: Sheet, start: int, end: int, previous: str
    ) -> Iterator[tuple[Sheet, str]]:
        """The clause read as each likely action, and as mere talk, which always fits."""
        tokens, key = self.tokens[start:end], (start, end, previous)
        if key not in self._chances:
            self._chances[key] = clauses.actions(tokens, previous, self.tokens[end : end + 15])
        is_alone = len(tokens) == len(self.tokens)
        chances = _in_context(self._chances[key], before, tokens, is_alone=is_alone)
        if self.is_about_words:
            chances = {
                action: chance * (1 if action in IDLE else 0.02)
                for action, chance in chances.items()
            }
        is_pasted = self.size > 2 and self.looks_pasted and not needs.is_in_hand(before)
        is_dated = any(token.is_time for token in tokens)
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:4]
        if len(self.tokens) > _LONG and is_pasted and not is_dated:
            likeliest = []
        idle, best = "chat" if is_alone else "aside", -math.inf
        for action in dict.fromkeys([*likeliest, idle]):
            odds = math.log(chances[action] + _LEAST_CHANCE * (action == idle) + 1e-9)
            if best > -math.inf and (odds + 1.2 < best or chances[action] < _LEAST_CHANCE):
                continue
            clause, sheet = self._clause(start, end, action), before.copy()
            try:
                build(sheet, clause)
            except (Unfit, OverflowError):
                continue
            _carry(sheet, clause, tokens)
            new = {line.key for line in sheet.lines} - {line.key for line in before.lines}
            sheet.sources = {**sheet.sources, **dict.fromkeys(new, tokens)}
            sheet.score -= 6 * (action in _MAKING and _is_over(sheet, clause, is_alone=is_alone))
            sheet.score += odds - _overfull(clause, tokens) - _unheeded(before, sheet, tokens)
            sheet.score -= 0 if is_alone else _doubt(sheet, clause, tokens, is_pasted=is_pasted)
            sheet.score -= 1.2 * (
                not is_alone
                and action not in IDLE
                and chances[action] < 0.25
                and not clause.mentions
                and not needs.is_in_hand(before)
            )
            # Nothing is deleted on a hunch.
            is_hunch = chances[action] < 0.5 and not clause.says("cancel", "not", "dont")
            sheet.score -= 2 * (action == "delete" and is_hunch)
            sheet.least_chance = min(before.least_chance, chances[action])
            is_request = chances[action] < 0.1 or clause.says("off")
            if action == "aside" and is_request and not is_pasted and is_dated:
                sheet.left_out += (clause.text,)
            best = max(best, sheet.score - before.score)
            yield sheet, action

    def _clause(self, start: int, end: int, action: str) -> Clause:
        tokens, text, key = self.tokens[start:end], self.blank.text, (start, end, action)
        if action in IDLE:
            words, plain = clauses.words_of(text, tokens), clauses.plain_words(text, tokens)
            return Clause(action, words, (), (), clauses.classes_of(tokens), plain)
        if key not in self._clauses:
            self._clauses[key] = clauses.parse(text, tokens, action, self.blank.scene)
        return replace(self._clauses[key], explained=set())


def _rows(text: str, tokens: Sequence[Token]) -> list[int]:
    """Where each row begins, in a list whose rows have bullets, or a time and a name."""
    starts = [0, *(place + 1 for place, token in enumerate(tokens[:-1]) if token.word == "¶")]
    rows = [tokens[start:end] for start, end in pairwise([*starts, len(tokens)])]
    dated = sum(any(t.is_time for t in row) and sum(t.is_plain for t in row) > 1 for row in rows)
    is_list = len(_BULLET.findall(text)) > 1 and not dated
    return starts[1:] if is_list or (dated > 1 and 2 * dated >= len(rows) - 1) else []


def _is_over(sheet: Sheet, clause: Clause, *, is_alone: bool) -> bool:
    """Last week's date, said by itself, is next year's. In a notice it is last week's."""
    today = sheet.today
    days = [span.value for span in clause.spans if isinstance(span.value, When) and span.value.day]
    is_ordered = is_alone and clause.says("add", "todo", "remind", "calendar")
    return (
        bool(days)
        and not is_ordered
        and all(
            (when.last_day or when.day or today) < today
            if is_alone
            else moments.is_stale(when, today)
            for when in days
        )
    )


def _overfull(clause: Clause, tokens: Sequence[Token]) -> float:
    """The cost of taking for one clause what holds two orders, or two things with their times."""
    has_pause = any(token.word in features.PAUSES for token in tokens[:-1])
    if clause.action == "inert":
        # "别改截止，把它排到明天" forbids one thing and asks for another.
        return 3 * (clause.says("dont") and clause.has("[ ,](把|帮我)"))
    if clause.action == "need":
        # A need has one name. More names after a pause are its pieces of work.
        return 3 * (has_pause and len(clause.words("n")) > 2)
    if clause.action in ("scope", "withdraw"):
        # Work is not handed out and withdrawn in one breath.
        return 3 * (has_pause and clause.says("cancel") and len(clause.words("p")) > 1)
    if clause.action == "change":
        return 3 * (has_pause and clause.says("keep") and len(clause.times("at")) > 1)
    if clause.action in ("done", "delete"):
        has_spare_time = any(span.role == "none" and span.value for span in clause.spans)
        keeps_one = clause.says("keep") and clause.says("rest") and len(clause.spans) < 2
        things = sum(span.role in ("t", "e") for span in clause.spans)
        is_mixed = {"t", "e"} <= {span.role for span in clause.spans} and not clause.says("all")
        is_dated = clause.action == "done" and bool(clause.times("old"))
        is_two = has_pause and things > 1 and (is_dated or is_mixed)
        return 3 * (keeps_one or is_two or (has_spare_time and clause.says("move")))
    if clause.action not in _MAKING:
        return 0
    pieces = (list(run) for _is, run in groupby(tokens, lambda t: t.word in features.PAUSES))
    whole = sum(
        any("hour" in t.shape and "day" in t.shape for t in piece)
        and sum(len(t.word) for t in piece if t.is_plain) > 1
        for piece in pieces
    )
    items = len(clause.itemised())
    is_uncut = has_pause and items > sum(span.role == "i" for span in clause.spans) < 2
    is_moved = clause.says("move") and len(clause.times("at")) > 1 > items
    has_two_lengths = has_pause and items < 2 <= sum(span.role == "len" for span in clause.spans)
    return 2 * (max(whole - max(items, 1), 0) + is_uncut + is_moved + has_two_lengths)


def _unheeded(before: Sheet, sheet: Sheet, tokens: Sequence[Token]) -> float:
    """Something new whose name is only a mention of an old thing is likelier about that one."""
    made = [line for line in sheet.lines if line not in before.lines and line.name in MAKERS]
    names = [str(line.args["title"]) for line in made if line.args.get("title")]
    is_mentioned = any(token.mention in (features.TASK, features.EVENT) for token in tokens)
    if not (names and is_mentioned) or _holds(tokens, "add", "todo", "also"):
        return 0
    return 0.6 * (max(sheet.index.scores(names[0]).values(), default=0) > 0.6)


def _doubt(sheet: Sheet, clause: Clause, tokens: Sequence[Token], *, is_pasted: bool) -> float:
    """Among other clauses, and most of all in pasted text, a stray one is likely to be talk."""
    dated = [token for token in tokens if isinstance(token.value, When)]
    if clause.action in IDLE:
        # In a list of dated things, a row like the others is one too.
        is_coming = any("day" in token.shape and "past" not in token.shape for token in dated)
        is_row = (
            tokens[0].start and sheet.text[tokens[0].start - 1].isspace() and "\n" in sheet.text
        )
        if is_coming and is_row and sheet.sources and not clause.says("if"):
            return 1.5
        # A notice is pasted for its one appointment, or for its news of one.
        is_notice = not sheet.touched and ("【" in sheet.text or "\n" in sheet.text)
        is_news = clause.says("move", "cancel") and any(token.is_title for token in tokens)
        has_hour = any("hour" in token.shape for token in dated)
        return 2.5 * bool(is_notice and is_coming and (has_hour or is_news))
    if clause.action == "done" and not (
        clause.says("done", "already") or clause.has("了|过|ed\\b")
    ):
        return 1.5
    if clause.action == "change" and not clause.says("move", "rename", "length", "it"):
        # "Slides on the 25th" is one more thing, not a new day for the last.
        is_named = any(span.role in ("t", "e") for span in clause.spans)
        return 1.5 * (bool(sheet.sources) and not is_named and len(clause.plain + clause.title) > 3)
    if clause.action in _MAKING and dated:
        if is_pasted and clause.says("if"):
            return 3
        is_named = bool(clause.title or clause.itemised())
        has_day = any("day" in token.shape for token in dated)
        # In a list of new things, one with a day and no hour is likelier to be due than to begin.
        is_listed = sum(line.name in MAKERS for line in sheet.lines) > 1
        has_hour = any("hour" in token.shape or "part" in token.shape for token in dated)
        is_hourless = clause.action == "event" and is_listed and not has_hour
        return 0.8 * is_hourless + is_pasted * 1.5 * ((not is_named) + (not has_day))
    if clause.action in _MAKING and "://" in clause.text and not clause.says("add", "todo"):
        # A link beside an order belongs to that order.
        return 3
    if clause.action in _MAKING and not tokens[0].start and tokens[-1].word == "¶":
        # The line above a list only says what the list is.
        return 1.5
    is_found = any(span.role in ("t", "e") for span in clause.spans) and not sheet.is_unclear
    if is_pasted and not is_found:
        return 4
    return 0 if clause.spans else 0.5 + 2 * sheet.is_unclear


def _in_context(
    chances: dict[str, float], sheet: Sheet, tokens: Sequence[Token], *, is_alone: bool
) -> dict[str, float]:
    """The training lines had no scene, so this weighs in what the scene makes likely."""
    chances, weights = dict(chances), defaultdict[str, float](lambda: 1)
    _weigh_the_card(weights, sheet, tokens)
    _weigh_the_need(weights, chances, sheet, tokens)
    _weigh_the_work(weights, sheet, tokens)
    _weigh_the_words(weights, sheet, tokens)
    if not is_alone:
        # Beside an order, "I am off on Friday" is only its reason.
        chances["aside"] += chances["away"] * 2
        chances["aside"] += chances.pop("inert") + chances.pop("vague") + chances.pop("chat") * 0.7
    elif len(tokens) == 2 and _holds(tokens, "off"):
        chances["away"] += 1
    weights["aside"] = 0.2 if is_alone else 1
    weighed = {action: chance**_SOFTENING * weights[action] for action, chance in chances.items()}
    total = sum(weighed.values())
    return {action: weight / total for action, weight in weighed.items() if action != SEVERAL}


def _holds(tokens: Sequence[Token], *classes: str) -> bool:
    """Whether a word of one of these classes in words.txt is there, even inside a title."""
    return any(f"<{name}>" in token.classes for token in tokens for name in classes)


def _weigh_the_card(weights: dict[str, float], sheet: Sheet, tokens: Sequence[Token]) -> None:
    """A waiting card or question makes answers to it likely."""
    scene = sheet.scene
    weights["wish"] = 10 if plans.week_plan(sheet) else 0.1 if scene.project else 1
    if not (scene.question or sheet.has_card_in_hand):
        weights |= dict.fromkeys(_OF_A_CARD, 1 if sheet.touched else 0.4)
        weights["more"] = 3 if scene.last_lookup else 1
        return
    weights |= dict.fromkeys(_OF_A_CARD, 2.5)
    weights["change"] = 10 if _holds(tokens, "urgent") else 2
    if sheet.says_wrong or _holds(tokens, "wrong"):
        weights |= {"inert": 0.3, "meant": 6}
    is_meeting = any(line.name == "arrange_meeting" for line in sheet.lines)
    if is_meeting and any(token.mention == features.PERSON for token in tokens):
        weights |= {"also": 20, "delete": 5}


def _weigh_the_need(
    weights: dict[str, float], chances: dict[str, float], sheet: Sheet, tokens: Sequence[Token]
) -> None:
    """While a need is talked through, most lines are notes on it."""
    need = sheet.scene.need
    if not needs.is_in_hand(sheet):
        weights |= dict.fromkeys(_OF_A_NEED, 0.5)
        # A colleague who joins in with "also need …" adds to the need.
        adds = {"<also>", "<must>"} <= clauses.classes_of(tokens)
        if need and not need.has_plan and adds and not any(token.is_time for token in tokens):
            chances["scope"] += 2
        return
    asked = need and need.asked
    fallback = next((name for name, aspect in needs.ASPECTS.items() if aspect is asked), "fact")
    weights |= dict.fromkeys((*_OF_A_NEED, "who"), 12)
    weights |= {"assign": 4, "yes": 4, "no": 2, "progress": 3}
    weights[fallback] *= 3 if asked else 1
    if _holds(tokens, "cancel", "dont"):
        weights |= {"withdraw": 40, "delete": 6}
    if len(tokens) < 6 and _holds(tokens, "not", "maybe"):
        weights["skip"] *= 8
    weights["scope"] *= 4 ** min(sum(token.word == "、" for token in tokens), 2)
    # Talk that is no order is about the need, even where the model has not met its like.
    chances[fallback] += (chances["inert"] + chances["aside"] + chances["chat"] / 3) / 10


def _weigh_the_work(weights: dict[str, float], sheet: Sheet, tokens: Sequence[Token]) -> None:
    """Colleagues, blocked items and blocks that have begun each make some news likely."""
    scene, classes = sheet.scene, clauses.classes_of(tokens)
    weights |= dict.fromkeys(("decided", "why", "undecided"), 3 if scene.project else 1)
    weights |= dict.fromkeys(_OF_A_TEAM, 3 if scene.project else 1 if scene.members else 0.3)
    stuck = (task for task in scene.tasks if task.status == "blocked")
    if "<begin>" in classes and any(task.owner == scene.speaker for task in stuck):
        weights["started"] *= 8
    is_short = "<almost>" in classes or {"<not>", "<done>"} <= classes
    if is_short and any(token.mention for token in tokens) and "<ask>" not in classes:
        shared = sheet.index.overlaps(clauses.plain_words(sheet.text, tokens))
        begun = (event for event in scene.events if event.is_block and event.start <= scene.now)
        weights["unfinished"] = 20 if any(shared.get(one.title, 0) > 1 for one in begun) else 1


def _weigh_the_words(weights: dict[str, float], sheet: Sheet, tokens: Sequence[Token]) -> None:
    """Words that ask, wonder or forbid, which the model heeds too little."""
    classes = clauses.classes_of(tokens)
    is_polite = classes & {"<please>", "<you>"}
    if _holds(tokens, "due", "todo"):
        weights["undecided"] = 0.1
    if "<maybe>" in classes or ("<ask>" in classes and not is_polite):
        # Wondering aloud about making something is not asking for it.
        weights |= dict.fromkeys((*_MAKING, "plan", "project"), 0.25) | {"vague": 2}
    if classes & {"<talk>", "<maybe>", "<if>"} and not any(token.mention for token in tokens):
        weights["need"] = 5 if len(tokens) > 8 else 1
    if tokens[-1].word in ("吗", "没", "?") and not (is_polite or "<tone>" in classes):
        weights |= dict.fromkeys(("delete", "done"), 0.2)
    if any("<todo>" in one.classes and two.word == ":" for one, two in pairwise(tokens)):
        # "…, just add a task: X" is an order, whatever came before it.
        weights |= {"task": 8, "inert": 0.02 if "<add>" in classes else 1}
    if _is_forbidding(tokens):
        weights |= dict.fromkeys(_WRITING, 0.02)
    is_undated = "<due>" in classes and not any(token.is_time for token in tokens)
    if is_undated and classes & {"<not>", "<dont>", "<cancel>"}:
        weights["undate"] = 4
    if len(sheet.subject) == 1 and "<it>" in classes:
        weights["vague"] = 0.3


def _is_forbidding(tokens: Sequence[Token]) -> bool:
    """It opens with "don't", though not as "don't forget" and 不要周会了 do."""
    words = [token for token in tokens if not {"<tone>", "<please>"} & set(token.classes)]
    is_lifted = any("<must>" in token.classes or token.word in ("了", "忘") for token in tokens)
    return bool(words) and "<dont>" in words[0].classes and not is_lifted


def _carry(sheet: Sheet, clause: Clause, tokens: Sequence[Token]) -> None:
    """What the next clause may lean on: this one's day, and what it mentioned."""
    if clause.action in IDLE:
        whens = [token.value for token in tokens if isinstance(token.value, When)]
        whens = [when for when in whens if not moments.is_stale(when, sheet.today)]
        sheet.asides += (clause,)
        titled = [token for token in tokens if token.is_title]
        if titled and not sheet.touched:
            words = sheet.text[titled[0].start : titled[-1].end]
            named = mentions.targets(sheet.copy(), Clause("change", "", [WordSpan("e", words)], ()))
            sheet.subject = tuple(thing.key for thing in named) or sheet.subject
    else:
        roles = ("old",) if clause.action in ("change", "delete") else ("at", "rem", "due", "old")
        whens = [s.value for s in clause.spans if s.role in roles and isinstance(s.value, When)]
        sheet.last_clause = clause if clause.action not in ("same", "also") else sheet.last_clause
    dated = [when for when in moments.joined(whens) if when.day and not when.rule]
    sheet.last_time = dated[-1] if dated else sheet.last_time
