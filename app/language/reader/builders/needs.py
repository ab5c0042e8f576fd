"""From talk about a need to notes in the requirement workspace."""

import re
from itertools import pairwise
from typing import Any

from app.core.i18n import _
from app.language.answer import Aspect, NewNote, Notes
from app.language.reader import mentions
from app.language.reader.clauses import Clause
from app.language.reader.matching import Index
from app.language.reader.sheet import Sheet, Unfit

ASPECTS = {
    "goal": Aspect.GOAL,
    "audience": Aspect.AUDIENCE,
    "scope": Aspect.SCOPE,
    "deadline": Aspect.DEADLINE,
    "success": Aspect.SUCCESS,
    "limit": Aspect.CONSTRAINT,
    "option": Aspect.OPTION,
    "fact": Aspect.FACT,
}
_LIST_MARK = re.compile(r"、|(?<=\w\w)(?:和|以及)(?=\w\w)")
_FILLER = re.compile(
    r"^(?:那个|就是|怎么说呢|我觉得|其实|对了|然后|最近|[嗯呃额哦啊，, ]|(?:um|uh|well|so|oh)\b)+"
    r"|(?:就行了?|就好了?|就可以了?|什么的|之类的|[吧啊呀哈呢])+$",
    re.I,
)
_LEAD_IN = re.compile(
    r"^[我咱]们?(?:想要?|打算|准备|计划|希望)"
    r"|^(?:i|we)(?: want| would like|['’]d like| need| plan) to ",
    re.I,
)
_HANDED = re.compile(r"(?P<work>.{2,}?)(?:交?给|让|归)(?P<who>\w{1,12}?)(?:做|来|负责)?")
_TAKEN = re.compile(r"(?P<who>我)(?:来|负责|来?[写做])(?P<work>.{2,})")
_STEPS = {"draft": "write_draft", "kickoff": "kick_off", "discard": "discard_draft"}


def is_in_hand(sheet: Sheet) -> bool:
    return bool(sheet.notes or (sheet.scene.need and sheet.scene.need.is_in_hand))


def _add(sheet: Sheet, *new: NewNote) -> None:
    notes = sheet.notes or Notes()
    trimmed = (note.model_copy(update={"text": _FILLER.sub("", note.text)}) for note in new)
    sheet.notes = notes.model_copy(update={"add": (*notes.add, *(n for n in trimmed if n.text))})


def raise_need(sheet: Sheet, clause: Clause) -> None:
    clause.said(*(span.role for span in clause.spans))
    if sheet.notes and sheet.notes.new_need:
        return _add(sheet, NewNote(aspect=Aspect.GOAL, text=clause.text))
    sheet.score -= 0 if clause.title else 1
    raising = next(
        (part for part in clause.text.split("，") if clause.title and clause.title in part),
        clause.text,
    )
    title = _FILLER.sub("", clause.title.removeprefix("一个") or clause.text) or clause.text
    sheet.notes = (sheet.notes or Notes()).model_copy(update={"new_need": title[:80]})
    _add(
        sheet,
        NewNote(aspect=Aspect.GOAL, text=_LEAD_IN.sub("", _FILLER.sub("", raising)) or title),
    )
    _add(sheet, *(NewNote(aspect=Aspect.SCOPE, text=item) for item in clause.words("i")))
    dues = [
        s.text for s in clause.spans if s.role == "due" or getattr(s.value, "is_deadline", False)
    ]
    return _add(sheet, *(NewNote(aspect=Aspect.DEADLINE, text=due) for due in dues))


def note(sheet: Sheet, clause: Clause) -> None:
    if not (sheet.notes or sheet.scene.need):
        sheet.remark = "inert" if clause.action in ("fact", "limit", "success") else "chat"
        sheet.score -= 1.2
        return
    clause.said(*(span.role for span in clause.spans))
    aspect = ASPECTS[clause.action]
    if aspect is not Aspect.SCOPE:
        is_dated = any(span.value for span in clause.spans)
        # "Refunds arrive within two days" holds a time, but not the time of the work.
        rest = len(clause.text) - sum(len(span.text) for span in clause.spans if span.value)
        is_of_work = clause.says("done", "due", "must", "want") or clause.has(
            "上线|发布|live|launch|ready|ship"
        )
        is_measure = clause.has("内|within") and rest > 3 and not is_of_work
        sheet.score -= (aspect is Aspect.DEADLINE) * (1.5 * (not is_dated) + 4 * is_measure)
        _add(sheet, NewNote(aspect=aspect, text=clause.text))
        return
    pieces = [
        _with_owner(sheet, text, "".join(part.words("p")[:1]))
        for part in clause.itemised(shares=False) or [clause]
        for text in filter(None, _LIST_MARK.split(part.title or part.text))
    ]
    for (text, name), (following, its_owner) in pairwise([*pieces, ("", "")]):
        name = name or its_owner * (f"{text}和{following}" in clause.text)
        work = (one for one in _work(sheet) if name and text in one)
        _give(sheet, next(work, text), name)
    for due in clause.words("due")[:1]:
        _add(sheet, NewNote(aspect=Aspect.DEADLINE, text=due))


def _name(sheet: Sheet, words: str) -> str:
    member = mentions.member(sheet, words)
    return member.name if member else words


def _with_owner(sheet: Sheet, text: str, person: str) -> tuple[str, str]:
    """A piece of work and whose it is, where the tagger left the two together: "兑换给Nina"."""
    text = re.sub("^个(?![人性体])", "", text)
    if person:
        return re.sub("(?<=..)(?:交?给|让)$", "", text), _name(sheet, person)
    found = _HANDED.fullmatch(text) or _TAKEN.fullmatch(text)
    member = mentions.member(sheet, found["who"]) if found else None
    return (found["work"], member.name) if found and member else (text, "")


def _plan_items(sheet: Sheet) -> list[dict[str, Any]]:
    """The work on a kick-off card that is in hand."""
    plans = (line for line in sheet.lines if line.is_on_card and line.name == "create_plan")
    is_in_hand = sheet.scene.card and sheet.scene.card.is_in_hand
    return [item for line in plans for item in line.args.get("items", ()) if is_in_hand]


def _set_items(sheet: Sheet, items: list[dict[str, Any]]) -> None:
    key = next(line.key for line in sheet.lines if line.name == "create_plan")
    sheet.put(sheet.things(key)[0], "create_plan", items=items)


def _work(sheet: Sheet) -> list[str]:
    kept = sheet.scene.need.notes if sheet.scene.need else ()
    noted = [one.text for one in kept if one.aspect is Aspect.SCOPE]
    added = [one.text for one in (sheet.notes or Notes()).add if one.aspect is Aspect.SCOPE]
    return [item["title"] for item in _plan_items(sheet)] or noted + added


def _give(sheet: Sheet, text: str, name: str) -> None:
    """On the kick-off card if the work is there, and otherwise as a note."""
    items, member = _plan_items(sheet), mentions.member(sheet, name) if name else None
    if member and any(item["title"] == text for item in items):
        given = {"owner_id": member.handle}
        _set_items(sheet, [item | given if item["title"] == text else item for item in items])
    else:
        _add(sheet, NewNote(aspect=Aspect.SCOPE, text=text, owner=name))


def strikes_item(sheet: Sheet, clause: Clause) -> bool:
    """Takes off a waiting plan the item that the clause names, or gives the number of."""
    items = _plan_items(sheet)
    named = sorted(
        (one for one in items if one["title"] in clause.text), key=lambda one: len(one["title"])
    )
    struck = mentions.placed(items, clause.words("nth")) if clause.said("nth") else named[-1:]
    if not struck or len(struck) == len(items):
        return False
    _set_items(sheet, [item for item in items if item not in struck])
    sheet.score += 1
    return True


def owner(sheet: Sheet, clause: Clause) -> None:
    """Work that has no task yet is given to someone."""
    if not (people := clause.words("p")):
        raise Unfit
    name, items = _name(sheet, people[-1]), clause.words("t", "e", "n", "i")
    for words in items:
        listed = (one["title"] for one in _plan_items(sheet) if words in one["title"])
        _give(sheet, next(listed, "") or _withdrawn(sheet, words) or words, name)
    if not items:
        _add(sheet, NewNote(aspect=Aspect.OWNER, text=name))


def names_work(sheet: Sheet, clause: Clause) -> bool:
    return bool(_withdrawn(sheet.copy(), clause.text))


def withdraw(sheet: Sheet, clause: Clause) -> None:
    if not (sheet.notes or sheet.scene.need):
        raise Unfit
    gone = [_withdrawn(sheet, words) for words in clause.words("i", "t", "e", "n") or [clause.text]]
    if not any(gone) and not _withdrawn(sheet, clause.text):
        sheet.score -= 1
        _add(sheet, NewNote(aspect=Aspect.CONSTRAINT, text=clause.text))


def _withdrawn(sheet: Sheet, words: str) -> str:
    """Takes out the piece of work, or else the note, that the words name. Gives its text."""
    notes, kept = sheet.notes or Notes(), sheet.scene.need.notes if sheet.scene.need else ()
    for texts in (_work(sheet), [each.text for each in kept]):
        scores = Index(texts).scores(words)
        if (text := max(scores, key=scores.__getitem__, default="")) and scores[text] >= 0.5:
            remove = (*notes.remove, *(each.handle for each in kept if each.text == text))
            add = tuple(each for each in notes.add if each.text != text)
            sheet.notes = notes.model_copy(update={"remove": remove, "add": add})
            return text
    return ""


def skip(sheet: Sheet, clause: Clause) -> None:
    if is_in_hand(sheet):
        _add(sheet)
    else:
        sheet.remark = "inert"


def narrow(sheet: Sheet, clause: Clause) -> None:
    if not (sheet.notes or sheet.scene.need):
        raise Unfit
    _add(sheet)
    sheet.asks = _("Then let us narrow it. Which few things must be done first?")


def step(sheet: Sheet, clause: Clause) -> None:
    if not (sheet.notes or sheet.scene.need):
        if clause.action != "kickoff":
            raise Unfit
        sheet.score -= 1
        sheet.add("create_project", title=clause.title if clause.has('[:“"「]|叫|called') else None)
        return
    sheet.add(_STEPS[clause.action])
