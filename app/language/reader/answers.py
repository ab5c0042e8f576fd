"""From the best reading of a message to its answer, with no dead end where the reading is weak."""

import math
from collections.abc import Sequence
from dataclasses import replace

from app.core.i18n import _
from app.language.answer import MOST_CHOICES, AboutCard, Answer, Change, Choice, Notes
from app.language.phrases import Assent, assent_of
from app.language.reader import clauses, mentions
from app.language.reader.builders import decisions, orders
from app.language.reader.builders.registry import build
from app.language.reader.clauses import Clause, WordSpan
from app.language.reader.search import ParsedMessage
from app.language.reader.sheet import MAKERS, Sheet
from app.language.scene import Scene, SceneQuestion

_GUESS = 0.2
_WEAK = -2.0
_CLOSE = 0.3
_SURE = 0.6
_ORDERING = {"<add>", "<todo>", "<must>", "<remind>", "<book>", "<calendar>", "<urgent>", "<also>"}
_MANNERS = ("hello", "thanks", "help")


def read(text: str, scene: Scene) -> Answer:
    return decisions.reconsidered(text, scene, _read(text, scene))


def _read(text: str, scene: Scene) -> Answer:
    message = ParsedMessage(text, scene)
    readings = message.readings()
    best = readings[0]
    if answer := _naming_a_member(message) or _to_the_question(message, best) or _corrected(best):
        return answer
    if answer := _day_asked_about(message):
        return answer
    if text.strip().isdigit() and not _awaits_an_answer(scene):
        return Answer(question=_("What would you like me to do?"))
    if assent_of(text) is Assent.FIRM and not (scene.need and scene.need.is_offered):
        return Answer(card=AboutCard.CONFIRM)
    if best.is_stale:
        return Answer(lookups=best.lookups)
    if best.asks:
        return Answer(question=best.asks, notes=best.notes)
    if best.candidates:
        tries = (message.readings([thing])[0] for thing in best.candidates[:MOST_CHOICES])
        return _answer(best, [Choice(changes=sheet.changes) for sheet in tries])
    if best.is_unclear and len(best.changes) == 1:
        return _answer(
            best, (*_others(readings, within=4), *_soonest(message, best))[:MOST_CHOICES]
        )
    is_alone = len(best.touched) == 1 and best.last_clause and message.size == 1
    # A few words with no verb of ours and no time may be a task, or anything else.
    is_bare = all(change.name == "create_task" for change in best.changes) and not any(
        token.is_time or token.mention or _ORDERING & {*token.classes} for token in message.tokens
    )
    is_guess = best.least_chance < (0.8 if is_bare else _GUESS) and (is_bare or best.score < -1.6)
    is_answer = scene.question and not (is_bare and scene.question.lacks.endswith("_id"))
    if is_alone and is_guess and best.changes and not (best.about_card or is_answer):
        return _unsure(readings)
    if _is_doubtful(readings) and not scene.question:
        return _unsure(readings)
    if _repeats_the_card(best):
        return Answer(question=_("I did not catch what to change on the card. What should it say?"))
    if best.changes or best.lookups or best.notes or best.about_card:
        return _answer(best)
    if best.remark in _MANNERS:
        return Answer(reply=_manners(best.remark))
    if best.remark == "vague" and (scene.need or scene.quoted):
        return Answer(
            notes=Notes(new_need=scene.quoted.text[:80] if scene.quoted and not scene.need else "")
        )
    return _unsure(readings)


def _awaits_an_answer(scene: Scene) -> bool:
    in_hand = (one.is_in_hand for one in (scene.card, scene.need) if one)
    return bool(scene.question or scene.shown or any(in_hand))


def _is_doubtful(readings: Sequence[Sheet]) -> bool:
    """A card from a weak reading, or from one of two close ones, is wrong more often than not."""
    best = readings[0]
    if best.about_card or best.notes or best.is_unclear or not 0 < len(best.changes) < 6:
        return False
    rival = next((sheet for sheet in readings if _gist(sheet) != _gist(best)), None)
    is_close = rival is not None and best.score - rival.score < _CLOSE
    return is_close or best.score < _WEAK * math.sqrt(len(best.touched) + len(best.asides))


def _repeats_the_card(best: Sheet) -> bool:
    """A correction that leaves every line as it was has not been understood."""
    card = best.scene.card
    is_corrected = best.about_card is AboutCard.REPLACE and best.says_wrong
    return bool(card and is_corrected and best.changes == card.changes)


def _gist(sheet: Sheet) -> list[Change | None]:
    """Whether a new thing is a task or an event is not worth a question."""
    return [None if change.name in MAKERS else change for change in sheet.changes]


def _answer(sheet: Sheet, choices: Sequence[Choice] = ()) -> Answer:
    changes, about = sheet.changes, sheet.about_card
    if about is AboutCard.REPLACE and not changes:
        about = AboutCard.DROP
    elif changes and about:
        is_replaced = about is not AboutCard.CONFIRM and sheet.scene.card
        about = AboutCard.REPLACE if is_replaced else None
    elif about is AboutCard.CONFIRM and (sheet.lookups or sheet.notes):
        about = None
    return Answer(
        changes=changes,
        card=about,
        lookups=sheet.lookups,
        notes=sheet.notes,
        choices=tuple(choices),
        left_out=tuple(dict.fromkeys(sheet.left_out)),
        not_found=tuple(dict.fromkeys(sheet.not_found)),
        hour_picked_for=sheet.hour_picked_for if changes else "",
    )


def _soonest(message: ParsedMessage, best: Sheet) -> list[Choice]:
    """An event to move was called by other words than its title, so the next few are offered."""
    if best.changes[0].name != "move_event":
        return []
    coming = (event for event in best.scene.events if event.start > best.scene.now)
    events = sorted(coming, key=lambda event: event.start)[:MOST_CHOICES]
    tries = (message.readings(best.things(event.handle))[0] for event in events)
    return [
        Choice(changes=sheet.changes) for sheet in tries if sheet.changes and not sheet.is_unclear
    ]


def _others(readings: Sequence[Sheet], *, within: float) -> tuple[Choice, ...]:
    """The readings that could be carried out as they are, and are not far behind the best."""
    found: list[Choice] = []
    for sheet in readings:
        is_whole = not (sheet.is_unclear or sheet.about_card) and all(c.args for c in sheet.changes)
        is_near = sheet.score > readings[0].score - within
        if (sheet.changes or sheet.lookups) and is_whole and is_near:
            choice = Choice(changes=sheet.changes, lookups=sheet.lookups)
            found += [choice] * (choice not in found)
    return tuple(found[:MOST_CHOICES])


def _unsure(readings: Sequence[Sheet]) -> Answer:
    """Nothing is proposed. What the message might have meant is there to tap."""
    best, is_talk = readings[0], readings[0].remark == "chat"
    choices = _others(readings, within=1 if is_talk else 2.5)
    if best.changes or best.remark in ("vague", "") or (choices and best.least_chance < _SURE):
        which = _("I am not sure what you would like. Is it one of these?")
        question = which if choices else _("What would you like me to do?")
        return Answer(question=question, choices=choices, left_out=best.left_out)
    if is_talk:
        return Answer(is_open_talk=True)
    if any(aside.says("dont", "keep") for aside in best.asides):
        return Answer(reply=_("All right. I have changed nothing."))
    return Answer(
        reply=_(
            "I found no request in that, so I changed nothing. If you meant one, please reword it."
        )
    )


def _manners(remark: str) -> str:
    if remark == "thanks":
        return _("You are welcome.")
    offer = _(
        "Tell me what is coming up, and I will keep your tasks, reminders and calendar. "
        "You can also ask what is on, have your week planned, or talk an idea through."
    )
    return offer if remark == "help" else _("Hello! %(offer)s", offer=offer)


def _earlier(scene: Scene) -> ParsedMessage | None:
    """The speaker's last message, in the scene as it was then."""
    said = [line.text for line in scene.talk if line.speaker]
    return ParsedMessage(said[-1], replace(scene, card=None, question=None)) if said else None


def _corrected(best: Sheet) -> Answer | None:
    """The last message read again about another thing, after "no, the other one"."""
    if not best.corrects or not (earlier := _earlier(best.scene)):
        return None
    again = earlier.readings(best.corrects, overrules=True)[0].changes
    kept = () if best.about_card else tuple(line.change for line in best.lines if line.is_on_card)
    card = AboutCard.REPLACE if best.scene.card else None
    return Answer(changes=(*kept, *again), card=card) if again else None


def _day_asked_about(message: ParsedMessage) -> Answer | None:
    """A time alone, after a question whose own could not be read, is that question's."""
    times = [token for token in message.tokens if token.value]
    is_bare = times and len(message.tokens) <= len(times) + 1
    if not is_bare or not (earlier := _earlier(message.blank.scene)):
        return None
    unread = next((token for token in earlier.tokens if token.shape == "unread"), None)
    if unread is None or not earlier.readings()[0].asks:
        return None
    said, day = earlier.blank.text, message.blank.text[times[0].start : times[-1].end]
    return _answer(
        ParsedMessage(
            said[: unread.start] + day + said[unread.end :], earlier.blank.scene
        ).readings()[0]
    )


def _filled(question: SceneQuestion, value: str) -> Answer:
    args = question.change.args | {question.lacks: value}
    return Answer(changes=(Change(name=question.change.name, args=args),))


def _naming_a_member(message: ParsedMessage) -> Answer | None:
    """A name alone answers "who?"."""
    sheet, text = message.blank.copy(), clauses.trimmed(message.blank.text)
    scene, person = sheet.scene, mentions.member(sheet, text) if len(text) < 40 else None
    if person is None or len(text) > len(person.name) + 1:
        return None
    if scene.question and scene.question.lacks == "owner_id":
        return _filled(scene.question, person.handle)
    if scene.question or not (scene.need or person.handle in scene.shown):
        return None
    build(sheet, Clause("assign", text, [WordSpan("p", text)], ()))
    return _answer(sheet)


def _to_the_question(message: ParsedMessage, best: Sheet) -> Answer | None:
    """The message as the detail that was asked for, unless it is plainly something else."""
    blank, last = message.blank, best.last_clause
    question, text = blank.scene.question, clauses.trimmed(blank.text)
    if (
        question is None
        or not (text and message.tokens)
        or (best.about_card and best.least_chance > _SURE)
    ):
        return None
    if (best.lookups or best.remark in (*_MANNERS, "chat")) and best.least_chance > 0.85:
        return None
    if question.lacks in ("event_id", "task_id", "preference_id"):
        return _which(message, best, question)
    own = best.line(blank.lines[-1].key)
    if question.lacks not in ("title", "plan_title", "text", "body") or (
        own and own.args.get(question.lacks)
    ):
        return None
    is_dated = any(token.is_time for token in message.tokens)
    if (
        last
        and last.action in ("delete", "done", "change", "week", "undo")
        and not best.is_unclear
        and (is_dated or best.least_chance > _SURE)
    ):
        return None
    if last and last.title and is_dated:
        sheet = blank.copy()
        orders.change(sheet, replace(last, action="change", mentions=()))
        return _answer(sheet)
    is_framed = last and last.title and last.says("remind", "todo", "rename", "please")
    return _filled(question, last.title if last and is_framed else text)


def _which(message: ParsedMessage, best: Sheet, question: SceneQuestion) -> Answer | None:
    scene, text = message.blank.scene, message.blank.text
    if question.lacks == "preference_id":
        found = mentions.closest(text, scene.preferences)
        return _filled(question, found.handle) if found else None
    is_another_order = best.last_clause and best.last_clause.says(
        "add", "remind", "book", "move", "cancel"
    )
    if best.changes and is_another_order and best.least_chance > _SURE and not best.is_unclear:
        return None
    extra = [t for t in message.tokens if not (t.mention or t.is_time or t.shape == "mark")]
    chances = clauses.actions(message.tokens, "", ())
    is_pointing = sum(chances[action] for action in ("pick", "meant", "only")) > 0.4
    if any(t.is_title for t in message.tokens) and len(extra) > 2 and not is_pointing:
        # It names a thing, but says something new about it.
        return None
    earlier, sheet = _earlier(scene), message.blank.copy()
    offered = sheet.things(*scene.shown) if question.change.name == "make_up" else []
    offered = offered or list(earlier.readings()[0].candidates if earlier else ())
    clause = clauses.parse(text, message.tokens, "pick", scene)
    things = mentions.chosen(sheet, clause, offered or list(sheet.known.values()))
    if not things:
        return None
    again = earlier.readings(things)[0] if earlier and question.change.name != "make_up" else None
    if again and again.changes and not again.is_unclear:
        return _answer(again)
    return _filled(question, things[0].key)
