"""Choosing among whole readings of a message: the likeliest that explains all that was said."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from app.core.i18n import _
from app.language.answer import AboutCard, Answer, Choice, Notes
from app.language.reader import acts, clauses, features, finding, moments, needs, orders, questions
from app.language.reader.clauses import Clause, Span
from app.language.reader.features import Token
from app.language.reader.sheet import Sheet, Thing, Unfit
from app.language.scene import Scene
from app.language.when import When

MOST_CHOICES = 3
PASTED = 200
"""A message of more characters is taken for pasted text, of which only dated things count."""
_LEAST_CHANCE = 0.012
_UNSURE = math.log(0.12)
_IDLE = ("hello", "thanks", "help", "inert", "chat", "aside", "vague")
_OF_A_CARD = ("yes", "no", "pick", "only", "also", "same", "meant", "keep")
_OF_A_NEED = (*needs.ASPECTS, "withdraw", "skip", "draft", "kickoff", "discard", "who")

Builder = Callable[[Sheet, Clause], None]


def _idle(sheet: Sheet, clause: Clause) -> None:
    if clause.action != "aside" or not sheet.remark:
        sheet.remark = clause.action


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
    **{
        builder.__name__: builder
        for builder in (
            *(orders.task, orders.remind, orders.event, orders.place, orders.change),
            *(acts.delete, acts.done, acts.unplace, acts.assign, acts.swap, acts.unfinished),
            *(acts.week, acts.plan, acts.project, acts.prefer, acts.forget, acts.save, acts.undo),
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
        self.is_pasted = len(self.tokens) > PASTED // 2
        self.splits = list(clauses.splits(self.tokens, 1 if self.is_pasted else 3))
        self._chances: dict[tuple[int, int, str], dict[str, float]] = {}
        self._clauses: dict[tuple[int, int, str], Clause] = {}

    def readings(self, meant: Sequence[Thing] = (), *, overrules: bool = False) -> list[Sheet]:
        """The best first. Those after it differ in the last clause, or in where clauses end."""
        found: list[Sheet] = []
        for bounds, odds in self.splits if self.tokens else ():
            if found and math.log(odds) + 0.5 < found[0].score:
                continue
            sheets = [replace(self.blank, meant=tuple(meant), score=math.log(odds))]
            sheets[0].corrects = tuple(meant) if overrules else ()
            previous = ""
            for start, end in pairwise(bounds):
                tried = self._tried(sheets[0], start, end, previous, is_alone=len(bounds) == 2)
                rated = sorted(tried, key=lambda it: -it[0].score) or [(sheets[0], "aside")]
                sheets, previous = [sheet for sheet, _action in rated], rated[0][1]
            found = sorted(found + sheets, key=lambda sheet: -sheet.score)
        return found or [self.blank]

    def _tried(
        self, before: Sheet, start: int, end: int, previous: str, *, is_alone: bool
    ) -> Iterator[tuple[Sheet, str]]:
        tokens = self.tokens[start:end]
        if (start, end, previous) not in self._chances:
            self._chances[start, end, previous] = clauses.actions(tokens, previous)
        chances = _in_context(self._chances[start, end, previous], before, is_alone=is_alone)
        best = -math.inf
        for action in sorted(chances, key=chances.__getitem__, reverse=True)[:4]:
            if chances[action] < _LEAST_CHANCE or math.log(chances[action]) + 1.5 < best:
                break
            clause = self._clause(start, end, action)
            sheet = before.copy()
            if self.is_pasted and not needs.is_in_hand(sheet) and not _is_dated(clause):
                clause = replace(clause, action="aside")
            try:
                _build(sheet, clause)
            except (Unfit, OverflowError):
                continue
            _carry(sheet, clause, tokens)
            sheet.score += math.log(chances[action])
            best = max(best, sheet.score - before.score)
            yield sheet, action

    def _clause(self, start: int, end: int, action: str) -> Clause:
        tokens, text = self.tokens[start:end], self.blank.text
        if action in _IDLE:
            return Clause(action, clauses.words_of(text, tokens), (), ())
        if (start, end, action) not in self._clauses:
            self._clauses[start, end, action] = clauses.parse(
                text, tokens, action, self.blank.scene
            )
        return replace(self._clauses[start, end, action], explained=set())


def _is_dated(clause: Clause) -> bool:
    is_order = clause.action in ("task", "event", "remind", "change", "delete", "need")
    return is_order and any(isinstance(span.value, When) for span in clause.spans)


def _in_context(chances: dict[str, float], sheet: Sheet, *, is_alone: bool) -> dict[str, float]:
    """The training lines had no scene, so this weighs in what the scene makes likely."""
    scene, chances = sheet.scene, dict(chances)
    is_waiting = bool(scene.question or (scene.card and scene.card.is_in_hand))
    weights = dict.fromkeys(_OF_A_CARD, 2 if is_waiting or sheet.touched else 0.5)
    weights["change"] = 2 if is_waiting else 1
    if needs.is_in_hand(sheet):
        weights |= dict.fromkeys(_OF_A_NEED, 12)
        asked = scene.need and scene.need.asked
        weights |= {name: 36 for name, aspect in needs.ASPECTS.items() if aspect is asked}
        weights |= {"assign": 4, "yes": 4, "no": 2, "progress": 3}
        # Talk that is no order is about the need, even where the model has not met its like.
        fallback = next((name for name, a in needs.ASPECTS.items() if a is asked), "fact")
        chances[fallback] += (chances["inert"] + chances["aside"] + chances["chat"] / 3) / 24
    if not is_alone:
        chances["aside"] += chances.pop("inert") + chances.pop("vague") + chances.pop("chat") * 0.7
    weighed = {action: chance * weights.get(action, 1) for action, chance in chances.items()}
    total = sum(weighed.values())
    return {action: weight / total for action, weight in weighed.items()}


def _build(sheet: Sheet, clause: Clause) -> None:
    need = sheet.scene.need
    is_unplanned = sheet.notes or (need and need.is_in_hand and not need.has_plan)
    if clause.action == "assign" and is_unplanned:
        return needs.owner(sheet, clause)
    BUILDERS[clause.action](sheet, clause)
    if clause.action in ("task", "remind", "event", "change", "place"):
        unread = [span for span in clause.spans if span.is_unread]
        sheet.left_out += tuple(span.text for span in unread)
    sheet.score -= 0.8 * len(clause.unexplained)
    return None


def _carry(sheet: Sheet, clause: Clause, tokens: Sequence[Token]) -> None:
    """What the next clause may lean on: this one's day, and what it mentioned."""
    if clause.action in _IDLE:
        whens = [token.value for token in tokens if isinstance(token.value, When)]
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


def read(text: str, scene: Scene) -> Answer:
    """What the message asks for. It never raises for anything that a person can type."""
    message = Message(text, scene)
    readings = message.readings()
    best = readings[0]
    if answer := _to_the_question(message, best) or _corrected(best):
        return answer
    if best.candidates:
        tries = (message.readings([thing])[0] for thing in best.candidates[:MOST_CHOICES])
        return _answer(best, choices=[Choice(changes=sheet.changes) for sheet in tries])
    is_guess = len(message.splits[0][0]) == 2 and best.score < _UNSURE and best.changes
    if is_guess and not (scene.question or best.about_card):
        return _unsure(message, readings)
    if best.changes or best.lookups or best.notes or best.about_card:
        return _answer(best)
    if best.remark == "vague":
        is_resumed = scene.need or scene.quoted
        return (
            Answer(notes=Notes())
            if is_resumed
            else Answer(question=_("What would you like me to do?"))
        )
    if best.remark in ("hello", "thanks", "help"):
        return Answer(reply=_manners(best.remark))
    return _unsure(message, readings)


def _answer(sheet: Sheet, choices: Sequence[Choice] = ()) -> Answer:
    changes, about = sheet.changes, sheet.about_card
    if about is AboutCard.REPLACE and not changes:
        about = AboutCard.DROP
    elif changes and about:
        is_replaced = about is not AboutCard.CONFIRM and sheet.scene.card
        about = AboutCard.REPLACE if is_replaced else None
    return Answer(
        changes=changes,
        card=about,
        lookups=sheet.lookups,
        notes=sheet.notes,
        choices=tuple(choices),
        left_out=sheet.left_out,
    )


def _unsure(message: Message, readings: Sequence[Sheet]) -> Answer:
    """Nothing is proposed. What the message might have meant is there to tap."""
    best, choices = readings[0], list[Choice]()
    for sheet in readings:
        is_whole = all(
            len(change.args) > (change.name in ("move_event", "update_task"))
            for change in sheet.changes
        )
        if (sheet.changes or sheet.lookups) and is_whole and not sheet.about_card:
            choice = Choice(changes=sheet.changes, lookups=sheet.lookups)
            choices += [choice] * (choice not in choices)
    is_talk = best.remark in ("chat", "") and not best.changes
    if best.changes or (is_talk and choices and best.score < math.log(0.6)):
        return Answer(
            question=_("I am not sure what you would like. Is it one of these?")
            if choices
            else _("What would you like me to do?"),
            choices=tuple(choices[:MOST_CHOICES]),
        )
    reply = "" if is_talk else _("All right. I have changed nothing.")
    return Answer(reply=reply, choices=tuple(choices[:MOST_CHOICES]), is_open_talk=is_talk)


def _manners(remark: str) -> str:
    if remark == "thanks":
        return _("You are welcome.")
    offer = _(
        "Tell me what is coming up, and I will keep your tasks, reminders and calendar. "
        "You can also ask what is on, have your week planned, or talk an idea through."
    )
    return offer if remark == "help" else _("Hello! %(offer)s", offer=offer)


def _earlier(scene: Scene) -> Message | None:
    """The speaker's last message, in the scene as it was then."""
    said = [
        line.text for line in scene.talk if line.speaker == (scene.speaker or line.speaker) != ""
    ]
    return Message(said[-1], replace(scene, card=None, question=None)) if said else None


def _corrected(best: Sheet) -> Answer | None:
    """ "No, the other one" and "the retro too" ask for the last message again, of another thing."""
    if not best.corrects or not (earlier := _earlier(best.scene)):
        return None
    again = earlier.readings(best.corrects, overrules=True)[0].changes
    kept = () if best.about_card else tuple(line.change for line in best.lines if line.is_on_card)
    return Answer(changes=(*kept, *again), card=AboutCard.REPLACE) if again else None


def _to_the_question(message: Message, best: Sheet) -> Answer | None:
    """The message as the detail that was asked for, unless it is plainly something else."""
    blank, text = message.blank, clauses.trimmed(message.blank.text)
    scene, question = blank.scene, blank.scene.question
    person = next((m for m in scene.members if m == finding.member(blank, text)), None)
    if person and len(text) <= len(person.name) + 2 and (question or scene.need or scene.shown):
        sheet = blank.copy()
        if question and question.lacks == "owner_id":
            args = question.change.args | {"owner_id": person.handle}
            return Answer(changes=(question.change.model_copy(update={"args": args}),))
        _build(sheet, Clause("assign", text, [Span("p", text)], ()))
        return _answer(sheet)
    if question is None or best.about_card or not text:
        return None
    is_other = best.lookups or best.remark in ("hello", "thanks", "help")
    last = best.last_clause
    if is_other and best.score > math.log(0.5):
        return None
    if question.lacks.endswith("_id") and question.lacks != "owner_id":
        return _which(message, best)
    if question.lacks not in ("title", "plan_title", "text", "body"):
        return None
    own = blank.lines[-1]
    if (line := best.line(own.key)) and line.args.get(question.lacks):
        return None
    is_dated = last and any(span.value for span in last.spans)
    if (
        last
        and last.action in ("delete", "done", "change", "week", "undo")
        and best.score > math.log(0.6)
    ):
        return None
    sheet = blank.copy()
    if last and is_dated and last.title and (thing := sheet.thing(own.key)):
        orders.change(sheet, replace(last, action="change", mentions=()))
        return _answer(sheet) if thing.key in sheet.touched else None
    is_framed = (
        last
        and last.title
        and last.action in ("task", "remind", "plan")
        and last.has(r"提醒|任务|待办|计划|remind|task|plan")
    )
    args = question.change.args | {question.lacks: last.title if last and is_framed else text}
    return Answer(changes=(question.change.model_copy(update={"args": args}),))


def _which(message: Message, best: Sheet) -> Answer | None:
    blank, earlier = message.blank, _earlier(message.blank.scene)
    if earlier is None or (best.changes and best.score > -0.5 and not best.candidates):
        return None
    offered = earlier.readings()[0].candidates
    sheet = earlier.blank.copy()
    if offered:
        sheet.known = {thing.key: thing for thing in offered}
        sheet.scene = replace(sheet.scene, shown=tuple(sheet.known))
    clause = clauses.parse(blank.text, message.tokens, "delete", blank.scene)
    whole = Clause("delete", "", [Span("e", blank.text)], ())
    for wording in (clause, whole) if clause.spans else (whole,):
        if things := finding.targets(sheet.copy(), wording):
            return _answer(earlier.readings(things)[0])
    return None
