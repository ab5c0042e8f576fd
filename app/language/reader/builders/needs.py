"""From talk about a need to notes in the requirement workspace."""

import re
from dataclasses import replace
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
_OF_ITEMS = ("assign", "scope", "delete", "withdraw")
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
        _add(sheet, NewNote(aspect=aspect, text=next(work, text), owner=name))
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


def _work(sheet: Sheet) -> list[str]:
    kept = sheet.scene.need.notes if sheet.scene.need else ()
    noted = [one.text for one in kept if one.aspect is Aspect.SCOPE]
    added = [one.text for one in (sheet.notes or Notes()).add if one.aspect is Aspect.SCOPE]
    return noted + added


def owner(sheet: Sheet, clause: Clause) -> None:
    """Work that has no task yet is given to someone."""
    if not (people := clause.words("p")):
        raise Unfit
    name, items = _name(sheet, people[-1]), clause.words("t", "e", "n", "i")
    for words in items:
        text = _withdrawn(sheet, words) or words
        _add(sheet, NewNote(aspect=Aspect.SCOPE, text=text, owner=name))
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
    # A line that says this much is an answer, whatever it ends in.
    sheet.score -= 2 * (len(clause.unclassed) > 5 and not clause.says("not", "dont", "maybe"))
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


def amends_plan(sheet: Sheet, clause: Clause) -> bool:
    """Strikes or hands out the items of a plan whose card is in hand, if the clause names any."""
    line = next((one for one in sheet.lines if one.is_on_card and one.name == "create_plan"), None)
    if not (line and sheet.has_card_in_hand):
        return False
    items = before = line.args.get("items", [])
    for words in re.split("[，,；;]", clause.text) if clause.action in _OF_ITEMS else ():
        meant = _items_meant(clause, words, items)
        if not (clause.action in ("delete", "withdraw") or re.search("删|去掉|不要", words)):
            people = mentions.people(sheet, replace(clause, text=words, spans=[]))
            given = {"owner_id": people[-1].handle} if people else {}
            items = [item | given if item in meant else item for item in items]
        else:
            items = [item for item in items if item not in meant]
    if items == before or not items:
        return False
    sheet.put(sheet.things(line.key)[0], line.name, items=items)
    sheet.score += 1
    return True


def _items_meant(clause: Clause, words: str, items: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """By number, by the first title among the words, or else by a part of a title."""
    if places := [place for place in clause.words("nth") if place in words]:
        return mentions.placed(items, places)
    whole = [item for item in items if item["title"] in words]
    names = [name for name in clause.words("t", "e", "n", "i") if name in words]
    whole.sort(key=lambda item: (words.index(item["title"]), -len(item["title"])))
    return whole[:1] or [item for item in items if any(name in item["title"] for name in names)][:1]
