"""Orders and questions about a meeting that has been arranged."""

from dataclasses import replace

from app.language.answer import Lookup
from app.language.reader import finding, moments
from app.language.reader.builders import cards
from app.language.reader.clauses import Clause
from app.language.reader.sheet import Line, Sheet, Thing

CHANGE = "change_meeting"
_ANSWERS = r"回复|答复|确认|接受|邀请|\b(repl\w+|answer\w*|respon\w+|rsvp\w*|accept\w*|invit\w+)\b"
_WHO = r"谁|哪些人|几个人|都.{0,3}了[吗没]|\b(who|everyone|everybody)\b"
_COMING = r"参加|来|去|\b(coming|attend\w*|declin\w+)\b"
_INVITES = r"叫上|拉上|带上|加上|拉进|也[叫拉请来]|邀请|也参加|\b(invite|add|bring|include)\b"
_CANNOT_COME = r"[去来到]不了|参加不了|不[去来]了|不参加|拒绝|decline|can.?t (make|come|attend)"
_QUESTIONS = ("agenda", "when", "who", "todo", "decided", "undecided", "progress", "messages")


def _all(sheet: Sheet) -> list[Thing]:
    return [thing for thing in sheet.known.values() if thing.fields.get("organiser")]


def named(sheet: Sheet, clause: Clause, among: list[Thing] | None = None) -> list[Thing]:
    """The meetings that a clause names, whatever role the tagger gave the words."""
    among = _all(sheet) if among is None else among
    names = clause.words("e", "t", "n", "i")
    found = [thing for words in names for thing in finding.named(sheet, words, among, least=0.45)]
    found = found or [thing for thing in among if thing.title.casefold() in clause.text.casefold()]
    today, whens = sheet.scene.now.date(), clause.times("old")
    then = [t for t in found or among if any(moments.covers(w, t.time, today) for w in whens)]
    return list({thing.key: thing for thing in then or found}.values())


def takes(sheet: Sheet, clause: Clause) -> bool:
    """Builds what is plainly about a meeting in the scene. The labels do not tell these apart."""
    if clause.action == "accept" or not _all(sheet):
        return False
    found, is_asked = named(sheet, clause), clause.action in _QUESTIONS
    if is_asked and (clause.has(_ANSWERS) or (found and clause.has(_WHO) and clause.has(_COMING))):
        if not (found or clause.says("meeting") or clause.has("会|邀请|invit")):
            return False
        is_mine = not (found or clause.has(_WHO))
        args = {"words": found[0].title} if found else {"unanswered": True} if is_mine else {}
        sheet.lookups += (Lookup(name="list_meetings", args=args),)
    elif len(found) != 1:
        return False
    elif is_asked and sheet.scene.project and clause.action in ("agenda", "when"):
        sheet.lookups += (Lookup(name="list_meetings", args={"words": found[0].title}),)
    elif clause.has(_CANNOT_COME) and found[0].fields["organiser"] != sheet.scene.speaker:
        sheet.put(found[0], "delete_event")
    elif is_asked or clause.times("at") or clause.action in ("delete", "task", "assign", "comment"):
        return False
    elif clause.has(_INVITES) and (people := finding.people(sheet, clause)):
        sheet.put(found[0], CHANGE, invite=[one.name for one in people])
    elif clause.action in ("event", "meet") and (place := clause.words("loc")):
        sheet.put(found[0], "move_event", location=place[0])
    else:
        return False
    clause.said(*(span.role for span in clause.spans))
    sheet.score += 1
    return True


def accept(sheet: Sheet, clause: Clause) -> None:
    waiting = [thing for thing in _all(sheet) if thing.fields["awaits_answer"]]
    dated = [replace(s, role="old") if s.role == "at" else s for s in clause.spans]
    found = named(sheet, replace(clause, spans=dated), waiting)
    found = found or named(sheet, replace(clause, spans=dated))
    is_named = clause.said("e", "t", "n")
    clause.said("old", "at", "all")
    if not (found or is_named) and sheet.scene.card and sheet.scene.card.is_in_hand:
        return cards.yes(sheet, clause)
    if not (found or is_named) and (clause.says("all") or len(waiting) == 1):
        found = waiting
    if sheet.scene.project:
        sheet.score += 0.5 if found else -1.5
        sheet.add("continue_in_private", words=sheet.text)
    elif len(found) > 1 and not clause.says("all"):
        sheet.candidates, sheet.is_unclear = tuple(found), True
        sheet.add("accept_invitation")
    elif found:
        sheet.score += 0.5
        for thing in found:
            sheet.put(thing, "accept_invitation")
    else:
        sheet.score -= 0 if waiting else 2
        sheet.add("accept_invitation")
    return None


def as_moves(sheet: Sheet) -> None:
    """So that the builders for any event can amend a meeting's waiting card."""
    sheet.lines = tuple(
        line._replace(name="move_event")
        if sheet.scene.project and line.name == CHANGE and not line.args.get("cancel")
        else line
        for line in sheet.lines
    )


def as_meetings(sheet: Sheet) -> None:
    """The only events that a project knows are its meetings, and a guest declines in private."""
    if sheet.scene.project and _all(sheet):
        sheet.lines = tuple(_in_project(sheet, line) for line in sheet.lines)


def _in_project(sheet: Sheet, line: Line) -> Line:
    thing = sheet.known.get(line.key)
    if line.name == "move_event" and (thing or sheet.candidates):
        return line._replace(name=CHANGE)
    if line.name == "delete_event" and thing and thing.fields["organiser"] == sheet.scene.speaker:
        return line._replace(name=CHANGE, args={**line.args, "cancel": True})
    return line
