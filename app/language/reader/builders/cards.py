"""What is said about the card that waits: yes, no, this one, not that, and one more."""

import re
from dataclasses import replace

from app.language.answer import AboutCard
from app.language.reader import mentions, moments
from app.language.reader.builders import orders
from app.language.reader.clauses import Clause, WordSpan
from app.language.reader.features import EVENT
from app.language.reader.matching import Index, is_generic
from app.language.reader.sheet import Referent, Sheet, Unfit

_RIGHT = re.compile(r"(?<!不)是(\w+)")
_NAMING = ("t", "e", "old", "nth", "p", "all", "but")


def undo(sheet: Sheet, clause: Clause) -> None:
    card, done = sheet.scene.card, sheet.scene.last_done
    words = " ".join(clause.words("t", "e", "n")) or " ".join(clause.mentions)
    is_named = not is_generic(words or clause.stray * clause.says("restore"))
    if card and card.is_in_hand and (not is_named or mentions.named(sheet, words, sheet.listed)):
        return no(sheet, clause)
    is_another = is_named and done and not mentions.closest(words, [done])
    if is_another and not clause.says("restore"):
        # Only the last card can be undone, and this is about an earlier one's thing.
        return orders.delete(sheet, replace(clause, action="delete", spans=[WordSpan("e", words)]))
    sheet.add("undo_card")
    return None


def yes(sheet: Sheet, clause: Clause) -> None:
    scene = sheet.scene
    if scene.need and scene.need.is_offered and not sheet.has_card_in_hand:
        sheet.add("write_draft")
    else:
        sheet.about_card = sheet.about_card or AboutCard.CONFIRM
        sheet.score -= 1.5 * (not scene.card and len(clause.plain) > 4)


def no(sheet: Sheet, clause: Clause) -> None:
    if sheet.touched:
        for key in sheet.subject:
            sheet.drop(key)
    elif _is_about_something_else(sheet, clause):
        raise Unfit
    else:
        sheet.about_card = AboutCard.DROP


def _is_about_something_else(sheet: Sheet, clause: Clause) -> bool:
    """Once the talk has moved on from a card, a refusal must be bare, or name it."""
    card = sheet.scene.card
    if card is None or card.is_in_hand or len(clause.stray) < 2:
        return False
    return not Index([card.title, *(thing.title for thing in sheet.listed)]).overlaps(clause.stray)


def keep(sheet: Sheet, clause: Clause) -> None:
    # In "but leave the dentist", what is kept may have been marked as an exception.
    named = clause if clause.said("t", "e", "all") else clause.recast("e", *clause.said("but"))
    for thing in _on_the_list(sheet, named):
        if thing.is_new:
            sheet.touched |= {thing.key}
        else:
            sheet.drop(thing.key)
    sheet.remark = "inert"


def only(sheet: Sheet, clause: Clause) -> None:
    wanted = {thing.key for thing in _on_the_list(sheet, clause)}
    if clause.says("cancel", "dont") and not clause.says("rest"):
        raise Unfit
    if not wanted & {line.key for line in sheet.lines}:
        raise Unfit
    for line in sheet.lines:
        if line.key not in wanted:
            sheet.drop(line.key)


def _on_the_list(sheet: Sheet, clause: Clause) -> list[Referent]:
    """What the clause names, among the lines if it can be."""
    listed = sheet.copy()
    listed.known = {key: thing for key, thing in sheet.known.items() if sheet.line(key)}
    listed.touched = frozenset()
    subject, things = sheet.subject, mentions.targets(listed, clause)
    anywhere = mentions.targets(sheet.copy() if things else sheet, clause)
    is_another = clause.words("t", "e") and not {t.title for t in anywhere} & {
        t.title for t in things
    }
    things = anywhere if anywhere and (is_another or not things) else things
    sheet.subject, sheet.candidates = subject, ()
    return things


def pick(sheet: Sheet, clause: Clause) -> None:
    scene, whens = sheet.scene, clause.times("old", "at")
    if scene.card and scene.card.times:
        today = scene.now.date()
        offered = [
            t for t in scene.card.times if all(moments.covers(w, t[0], today) for w in whens)
        ]
        if not (chosen := mentions.placed(offered, clause.words("nth"))) or not clause.spans:
            raise Unfit
        sheet.add("choose_time", start=chosen[0][0], end=chosen[0][1])
    elif ranked := [m for h in scene.shown for m in scene.members if m.handle == h]:
        for person in mentions.placed(ranked, clause.words("nth"))[:1]:
            orders.of_tasks(
                sheet, replace(clause, text="", spans=[]), "assign_task", owner_id=person.handle
            )
    elif len(sheet.lines) > 1:
        only(sheet, clause)
    else:
        meant(sheet, clause)


def meant(sheet: Sheet, clause: Clause) -> None:
    right = clause.words("n", "p", "e", "t") or _RIGHT.findall(clause.text)
    for old, new in zip(clause.words("but"), right, strict=False):
        for thing in (thing for thing in sheet.listed if thing.is_new and old in thing.title):
            sheet.put(thing, "", title=thing.title.replace(old, new))
    if sheet.about_card is AboutCard.REPLACE:
        return
    if not sheet.lines or all(line.key.startswith("+") for line in sheet.lines):
        raise Unfit
    wrong = sheet.listed
    sheet.subject = ()
    sheet.known = {key: thing for key, thing in sheet.known.items() if not sheet.line(key)}
    namesakes = (
        {k: t for k, t in sheet.known.items() if mentions.named(sheet, wrong[0].title, [t])}
        if wrong and not clause.said("t", "e")
        else {}
    )
    sheet.known = namesakes or sheet.known
    if not (things := mentions.targets(sheet, clause)):
        raise Unfit
    sheet.corrects, sheet.about_card = tuple(things), AboutCard.DROP


def also(sheet: Sheet, clause: Clause) -> None:
    """One more of what the clause or the message before asked for."""
    last, model = sheet.last_clause, next(iter(sheet.things(*sheet.subject)[::-1]), None)
    sheet.score -= clause.action == "same" and not (last or model or sheet.lines)
    if (model and model.is_new) or not (last or sheet.lines):
        return _another(sheet, clause, model)
    if last is None:
        if not (things := mentions.targets(sheet, clause)):
            raise Unfit
        sheet.corrects = tuple(things)
        return None
    builder = {
        "delete": orders.delete,
        "done": orders.done,
        "change": orders.change,
        "keep": keep,
    }.get(last.action)
    if builder is None:
        raise Unfit
    own = {span.role for span in clause.spans}
    carried = [span for span in last.spans if span.role not in (*_NAMING, *own)]
    named = [replace(s, role="e") if s.role == "n" else s for s in clause.spans]
    return builder(sheet, replace(clause, action=last.action, spans=[*named, *carried]))


def _another(sheet: Sheet, clause: Clause, model: Referent | None) -> None:
    title = clause.title or " ".join(clause.words("t", "e"))
    if model is None or clause.itemised():
        has_hour = any(when.clock for when in clause.times("at"))
        return (orders.event if has_hour else orders.task)(sheet, clause)
    line, fields = sheet.line(model.key), sheet.fields(model)
    if line and line.name == "create_plan":
        return sheet.put(model, line.name, items=[*fields.get("items", ()), {"title": title}])
    is_hour_alone = any(when.clock and not when.day for when in clause.times("at"))
    if title and not (
        is_hour_alone or clause.has(r"也|同|一样|那天|当天|same|too|as well|that day")
    ):
        fields = {}
    if line and line.is_on_card:
        sheet.about_card = AboutCard.REPLACE
    names = ("start", "end", "location") if model.kind == EVENT else ("deadline_at", "remind_at")
    is_event = model.kind == EVENT and (fields or clause.times("at"))
    made = sheet.add(
        "create_event" if is_event else "create_task",
        title=title or model.title,
        **{name: fields.get(name) for name in names},
    )
    details = [span for span in clause.spans if span.role not in ("n", "t", "e")]
    if details:
        moved = [replace(span, role="at") if span.role == "old" else span for span in details]
        sheet.subject = (made.key,)
        clause.said("old")
        orders.change(sheet, replace(clause, spans=moved, mentions=()))
    return None
