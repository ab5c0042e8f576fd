"""Choosing among whole readings of a message: the likeliest that explains all that was said."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from app.language.reader import acts, clauses, features, finding, moments, needs, orders, questions
from app.language.reader.clauses import SEVERAL, Clause, Span
from app.language.reader.features import Token
from app.language.reader.sheet import MAKERS, Sheet, Thing, Unfit
from app.language.scene import Scene
from app.language.when import When

MOST_LINES = 60
"""Reading stops once a paste has given this many things, and says what it left."""
_PASTED = 80
"""In tokens. Of pasted text, only dated things count."""
_CODE = re.compile(r"\d{4,}")
_LONG = 250
_SOFTENING = 0.85
"""The model is surer of itself than it should be on wordings that it has not met."""
_LEAST_CHANCE = 0.01
_IDLE = ("hello", "thanks", "help", "inert", "chat", "aside", "vague")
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
_OF_A_NEED = (*needs.ASPECTS, "withdraw", "skip", "narrow", "draft", "kickoff", "discard", "who")

Builder = Callable[[Sheet, Clause], None]


def _idle(sheet: Sheet, clause: Clause) -> None:
    if clause.action != "aside" or not sheet.remark:
        sheet.remark = clause.action
    last = sheet.lines[-1] if sheet.lines else None
    is_untitled = (
        last
        and last.key in sheet.touched
        and last.name in MAKERS
        and "task_id" not in last.args
        and not {"title", "plan_title"} & last.args.keys()
    )
    is_padding = clause.says("thanks", "please", "calendar", "add", "not", "dont", "must", "it")
    if last and is_untitled and not is_padding and 2 < len(clause.text) < 40:
        # A thing that was asked for without a name is about whatever is said next.
        name = "plan_title" if last.name == "create_plan" else "title"
        sheet.put(sheet.things(last.key)[0], last.name, **{name: clause.text})


BUILDERS: dict[str, Builder] = {
    **dict.fromkeys(_IDLE, _idle),
    **dict.fromkeys(needs.ASPECTS, needs.note),
    **dict.fromkeys(("draft", "kickoff", "discard"), needs.step),
    **dict.fromkeys(("started", "blocked", "reopen"), acts.status),
    **dict.fromkeys(("todo", "finished", "overdue"), questions.todo),
    **dict.fromkeys(("messages", "knowledge"), questions.search),
    **dict.fromkeys(("decided", "why", "undecided"), questions.decided),
    "need": needs.raise_need,
    "same": acts.also,
    "left": acts.work_left,
    **{
        builder.__name__: builder
        for builder in (
            *(orders.task, orders.remind, orders.event, orders.place, orders.change),
            *(acts.delete, acts.done, acts.unplace, acts.assign, acts.swap, acts.unfinished),
            *(acts.week, acts.plan, acts.project, acts.prefer, acts.forget, acts.save, acts.undo),
            *(acts.habit, acts.away, questions.fit, needs.narrow),
            *(acts.yes, acts.no, acts.keep, acts.only, acts.pick, acts.meant, acts.also),
            *(questions.agenda, questions.free, questions.when, questions.more),
            *(questions.progress, questions.who, needs.withdraw, needs.skip),
        )
    },
}
"""By the labels of the training lines."""


class Message:
    """A message in its scene. It keeps what the models made of each stretch of it."""

    def __init__(self, text: str, scene: Scene) -> None:
        self.blank = Sheet.of(text, scene)
        self.tokens = features.tokenize(text, moments.scan(text, scene), scene.now.date())
        features.mark_mentions(self.tokens, self.blank.index, self.blank.kinds)
        self.splits = list(clauses.splits(self.tokens, 1 if len(self.tokens) > _LONG else 4))
        self.looks_pasted = len(self.tokens) > _PASTED or (
            len(self.tokens) > _PASTED // 3
            and any(t.word == "【" or "past" in t.shape or _CODE.match(t.word) for t in self.tokens)
        )
        self._chances: dict[tuple[int, int, str], dict[str, float]] = {}
        self._clauses: dict[tuple[int, int, str], Clause] = {}

    def readings(self, meant: Sequence[Thing] = (), *, overrules: bool = False) -> list[Sheet]:
        """The best first. Those after it differ in the last clause, or in where clauses end."""
        found: list[Sheet] = []
        for bounds, odds in self.splits if self.tokens else ():
            sheets = [replace(self.blank, meant=tuple(meant), score=math.log(odds) * 0.7)]
            sheets[0].corrects = tuple(meant) if overrules else ()
            previous = ""
            for start, end in pairwise(bounds):
                if found and sheets[0].score + 0.4 < found[0].score:
                    break
                if sheets[0].is_complete:
                    continue
                if len(sheets[0].lines) + len(sheets[0].lookups) > MOST_LINES:
                    rest = self.blank.text[self.tokens[start].start :]
                    sheets[0].left_out += (rest,)
                    return sheets[:1]
                tried = self._tried(sheets[0], start, end, previous, len(bounds) - 1)
                rated = sorted(tried, key=lambda it: -it[0].score)
                sheets, previous = [sheet for sheet, _action in rated], rated[0][1]
            else:
                found = sorted(found + sheets, key=lambda sheet: -sheet.score)
        return found or [self.blank]

    def _tried(
        self, before: Sheet, start: int, end: int, previous: str, count: int
    ) -> Iterator[tuple[Sheet, str]]:
        """The clause read as each likely action, and as mere talk, which always fits."""
        tokens, key = self.tokens[start:end], (start, end, previous)
        if key not in self._chances:
            self._chances[key] = clauses.actions(tokens, previous, self.tokens[end : end + 15])
        chances = _in_context(self._chances[key], before, tokens, is_alone=count == 1)
        is_pasted = count > 2 and self.looks_pasted and not needs.is_in_hand(before)
        is_dated = any(token.is_time for token in tokens)
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:4]
        if len(self.tokens) > _LONG and is_pasted and not is_dated:
            likeliest = []
        idle, best = "aside" if count > 1 else "chat", -math.inf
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
            sheet.score += odds - (
                _doubt(sheet, clause, tokens, is_pasted=is_pasted) if count > 1 else 0
            )
            sheet.score -= 1.2 * (
                count > 1
                and action not in _IDLE
                and chances[action] < 0.25
                and not clause.mentions
                and not needs.is_in_hand(before)
            )
            # Nothing is deleted on a hunch.
            is_hunch = chances[action] < 0.5 and not clause.says("cancel", "not", "dont")
            sheet.score -= 2 * (action == "delete" and is_hunch)
            sheet.least_chance = min(before.least_chance, chances[action])
            if action == "aside" and chances[action] < 0.1 and not is_pasted and is_dated:
                sheet.left_out += (clause.text,)
            best = max(best, sheet.score - before.score)
            yield sheet, action

    def _clause(self, start: int, end: int, action: str) -> Clause:
        tokens, text, key = self.tokens[start:end], self.blank.text, (start, end, action)
        if action in _IDLE:
            return Clause(
                action, clauses.words_of(text, tokens), (), (), clauses.classes_of(tokens)
            )
        if key not in self._clauses:
            self._clauses[key] = clauses.parse(text, tokens, action, self.blank.scene)
        return replace(self._clauses[key], explained=set())


def _doubt(sheet: Sheet, clause: Clause, tokens: Sequence[Token], *, is_pasted: bool) -> float:
    """Among other clauses, and most of all in pasted text, a stray one is likely to be talk."""
    if clause.action in _IDLE:
        return 0
    dated = [token for token in tokens if isinstance(token.value, When)]
    if clause.action in _MAKING and dated:
        if all("past" in token.shape for token in dated):
            return 6
        is_named = clause.title or clause.itemised()
        has_day = any("day" in token.shape for token in dated)
        # In a list of new things, one with a day and no hour is likelier to be due than to begin.
        is_listed = sum(line.name in MAKERS for line in sheet.lines) > 1
        has_hour = any("hour" in token.shape or "part" in token.shape for token in dated)
        is_hourless = clause.action == "event" and is_listed and not has_hour
        return 0.8 * is_hourless + is_pasted * 1.5 * ((not is_named) + (not has_day))
    is_found = any(span.role in ("t", "e") for span in clause.spans) and not sheet.is_unclear
    if is_pasted and not is_found:
        return 4
    return 0 if clause.spans else 0.5 + 2 * sheet.is_unclear


def _in_context(
    chances: dict[str, float], sheet: Sheet, tokens: Sequence[Token], *, is_alone: bool
) -> dict[str, float]:
    """The training lines had no scene, so this weighs in what the scene makes likely."""
    scene, chances = sheet.scene, dict(chances)
    is_waiting = bool(scene.question or (scene.card and scene.card.is_in_hand))
    weights = dict.fromkeys(_OF_A_CARD, 2.5 if is_waiting else 1 if sheet.touched else 0.4)
    weights |= {"change": 2 if is_waiting else 1} | dict.fromkeys(_OF_A_NEED[:-1], 0.5)
    if is_waiting and any("<urgent>" in token.classes for token in tokens):
        weights["change"] = 10
    if is_waiting and (sheet.says_wrong or any("<wrong>" in token.classes for token in tokens)):
        weights["inert"], weights["meant"] = 0.3, 6
    if needs.is_in_hand(sheet):
        asked = scene.need and scene.need.asked
        fallback = next((name for name, a in needs.ASPECTS.items() if a is asked), "fact")
        weights |= dict.fromkeys(_OF_A_NEED, 12) | {"assign": 4, "yes": 4, "no": 2, "progress": 3}
        weights[fallback] *= 3 if asked else 1
        if any({"<cancel>", "<dont>"} & set(token.classes) for token in tokens):
            weights |= {"withdraw": 40, "delete": 6}
        if len(tokens) < 6 and any({"<not>", "<maybe>"} & set(token.classes) for token in tokens):
            weights["skip"] *= 8
        weights["scope"] *= 4 ** min(sum(token.word == "、" for token in tokens), 2)
        # Talk that is no order is about the need, even where the model has not met its like.
        chances[fallback] += (chances["inert"] + chances["aside"] + chances["chat"] / 3) / 10
    weights |= dict.fromkeys(("decided", "why", "undecided"), 3 if scene.project else 1)
    if scene.last_lookup and not is_waiting:
        weights["more"] = 3
    classes = clauses.classes_of(tokens)
    if "<maybe>" in classes or ("<ask>" in classes and not classes & {"<please>", "<you>"}):
        # Wondering aloud about making something is not asking for it.
        weights |= dict.fromkeys((*_MAKING, "plan", "project"), 0.25) | {"vague": 2}
    if classes & {"<talk>", "<maybe>", "<if>"} and not any(token.mention for token in tokens):
        weights["need"] = 5 if len(tokens) > 8 else 1
    if _is_forbidding(tokens):
        weights |= dict.fromkeys(_WRITING, 0.02)
    weights["aside"] = 0.2 if is_alone else 1
    if not is_alone:
        # Beside an order, "I am off on Friday" is only its reason.
        chances["aside"] += chances["away"] * 2
        chances["aside"] += chances.pop("inert") + chances.pop("vague") + chances.pop("chat") * 0.7
    weighed = {
        action: chance**_SOFTENING * weights.get(action, 1) for action, chance in chances.items()
    }
    total = sum(weighed.values())
    return {action: weight / total for action, weight in weighed.items() if action != SEVERAL}


def _is_forbidding(tokens: Sequence[Token]) -> bool:
    """It opens with "don't", though not as "don't forget" and 不要周会了 do."""
    words = [token for token in tokens if not {"<tone>", "<please>"} & set(token.classes)]
    is_lifted = any("<must>" in token.classes or token.word in ("了", "忘") for token in tokens)
    return bool(words) and "<dont>" in words[0].classes and not is_lifted


def build(sheet: Sheet, clause: Clause) -> None:
    need, before = sheet.scene.need, sheet.lines
    is_unplanned = sheet.notes or (need and need.is_in_hand and not need.has_plan)
    builder = needs.owner if clause.action == "assign" and is_unplanned else BUILDERS[clause.action]
    if clause.action == "delete" and is_unplanned and needs.names_work(sheet, clause):
        builder = needs.withdraw
    builder(sheet, clause)
    if clause.action in (*_MAKING, "change", "place"):
        sheet.left_out += tuple(span.text for span in clause.spans if span.is_unread)
    sheet.score -= 0.8 * len(clause.unexplained)
    sheet.says_wrong |= clause.says("wrong") and not clause.says("also")
    if sheet.says_wrong and len(before) == 1 and len(sheet.lines) == 2:
        # "No, it is the slides that are done" takes the place of the card's one line.
        old, new = sheet.lines
        if old.is_on_card and old.name == new.name and old.key not in sheet.touched:
            sheet.drop(old.key)


def _carry(sheet: Sheet, clause: Clause, tokens: Sequence[Token]) -> None:
    """What the next clause may lean on: this one's day, and what it mentioned."""
    if clause.action in _IDLE:
        whens = [token.value for token in tokens if isinstance(token.value, When)]
        whens = [when for when in whens if not moments.is_stale(when, sheet.scene.now.date())]
        titled = [token for token in tokens if token.is_title]
        if titled and not sheet.touched:
            words = sheet.text[titled[0].start : titled[-1].end]
            named = finding.targets(sheet.copy(), Clause("change", "", [Span("e", words)], ()))
            sheet.subject = tuple(thing.key for thing in named) or sheet.subject
    else:
        roles = ("old",) if clause.action in ("change", "delete") else ("at", "rem", "due", "old")
        whens = [s.value for s in clause.spans if s.role in roles and isinstance(s.value, When)]
        sheet.last_clause = clause if clause.action not in ("same", "also") else sheet.last_clause
    dated = [when for when in moments.joined(whens) if when.day and not when.rule]
    sheet.last_time = dated[-1] if dated else sheet.last_time
