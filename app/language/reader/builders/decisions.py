"""Questions about what was decided, and news that a decision has changed.

The words alone do not always tell. "短信用哪家" asks about a decision only if one is recorded, and
"改到2月5日吧" changes one only in a discussion that continues from it.
"""

import re
from difflib import SequenceMatcher

from app.language.answer import Answer, Change, Lookup
from app.language.reader.matching import is_generic
from app.language.reader.sheet import Referent, Sheet
from app.language.scene import Scene, StoryGraph

STORY = "story_graph_get_context"
_LONGEST_QUESTION = 100
_CLOSE_ENOUGH = 0.6
_DECIDED = re.compile(
    r"(?<![没未不])(?:定了|定下|敲定|决定)|(?<!not )\b(?:decided?|agreed|settled)\b", re.I
)
_PROMISED = re.compile(r"答应|承诺|许诺|\b(?:promis(?:e[sd]?)|commit(?:ted)? to)\b", re.I)
_CHANGED = re.compile(r"[改变换][了过动更化]|推翻|\b(?:change[sd]?|reversed)\b", re.I)
_ASKS_WHETHER = re.compile(r"了(?:吗|没有?)\W*$")
_OWN = re.compile(r"我(?!们)|你|\b(?:i|my|me|you)\b", re.I)
_NO_SUBJECT = re.compile(
    r"[做干弄搞办写]?(?:完成?|好|得)了?|搞定|落实|进[度展行]|情况|状态|结果|截止|到期|开始|结束|时[候间]"
    r"|继续|接着|工作|最[近新]|项目|事[项儿]|大家|还[要得剩]|[没未]有?|一共"
    r"|\b(?:done|finish(?:ed)?|completed?|ready|yet|progress|status|going|due|deadline|decisions?"
    r"|open|undecided|items?|left|off|resume|far|project|recent(?:ly)?|latest|long|start)\b",
    re.I,
)
"""The words of a follow-up, or of a question about everything."""
_TARGETS = {"move_event": "event_id", "update_task": "task_id"}


def changed(sheet: Sheet, subject: str | None) -> None:
    """A decided date has moved. "上线改到22号了吗" only asks whether it has."""
    if _ASKS_WHETHER.search(sheet.text):
        sheet.look(STORY, query=sheet.text[:200])
    else:
        sheet.add("decision_changed", subject=subject)


def are_moved_by_one(sheet: Sheet, things: list[Referent]) -> bool:
    """Whether a new date is a decision's, and not these work items' own.

    A tie alone cannot tell: the decision may be in talk that no review has read, and a tied
    item's deadline can be moved by itself. An untied item that is named in full is what moves.
    """
    story, said = sheet.scene.story, sheet.text.casefold()
    tasks = [one for one in things if "follows_decision" in one.fields]
    may_follow = all(t.fields["follows_decision"] or t.title.casefold() not in said for t in tasks)
    return not things or bool(story and tasks == things and may_follow and story.is_overturned)


def follow_up(sheet: Sheet, earlier: str | None) -> None:
    """The last question's subject again, unless this one has a subject of its own."""
    story, text = sheet.scene.story, sheet.text
    is_repeated = all(word in text.lower() for word in (earlier or "").lower().split())
    has_its_own = story and not is_repeated and _subject(story, text)
    sheet.look(STORY, query=text[:200] if has_its_own else earlier)


def reconsidered(text: str, scene: Scene, answer: Answer) -> Answer:
    """The answer, or a better one in view of what the story graph holds."""
    story = scene.story
    if story is None:
        return answer
    if story.asked(text).is_question or text.rstrip().endswith(("?", "？")):
        only_asks = not (answer.changes or answer.notes or answer.card or answer.lookups[1:])
        if only_asks and len(text) <= _LONGEST_QUESTION:
            lookup = _by_cue(text, story, answer) or _by_record(text, scene, story, answer)
            answer = Answer(lookups=(lookup,)) if lookup else answer
    elif _changes_something_unnamed(text, answer) and story.is_continued:
        return Answer(changes=(Change(name="decision_changed"),))
    lookups = (
        one.model_copy(update={"question": text})
        if "words" in one.args and _is_cut_from(text, story, one.args["words"])
        else one
        for one in answer.lookups
    )
    return answer.model_copy(update={"lookups": tuple(lookups)})


def _changes_something_unnamed(text: str, answer: Answer) -> bool:
    if not answer.changes:
        return bool(_DECIDED.search(text)) and not (answer.lookups or answer.card)
    return all(
        one.name in _TARGETS and _TARGETS[one.name] not in one.args for one in answer.changes
    )


def _by_cue(text: str, story: StoryGraph, answer: Answer) -> Lookup | None:
    """Promises, and what was decided or changed on some days."""
    promising = next(filter(_PROMISED.search, re.split("[,，;；]", text)), None)
    if promising and story.is_tracked:
        return Lookup(name=STORY, args={"kind": "promise", "query": _PROMISED.sub(" ", promising)})
    for asked in answer.lookups:
        days = {key: asked.args[key] for key in ("first_day", "last_day") if key in asked.args}
        if days and asked.name != STORY and _DECIDED.search(text):
            return Lookup(name=STORY, args=days)
        if days and asked.name == STORY and "query" not in asked.args and _CHANGED.search(text):
            return Lookup(name=STORY, args=days | {"kind": "change"})
    return None


def _by_record(text: str, scene: Scene, story: StoryGraph, answer: Answer) -> Lookup | None:
    """The whole question as the query, where the graph has something to say to it."""
    asked = answer.lookups[0] if answer.lookups else Lookup(name=STORY)
    if asked.args.keys() & {"first_day", "last_day"} or not story.is_tracked:
        return None
    if asked.name == STORY:
        query = _without_project(text, scene.project or "", story)
        if query != text or _is_better_whole(text, story, answer):
            return asked.model_copy(update={"args": asked.args | {"query": query}})
    # Nothing that the scene names is in "售后归谁管", so it may pass for a request for the agenda.
    is_unread = asked.name in (STORY, "list_events", "list_tasks") and not asked.args
    question = story.asked(text)
    is_pointed = question.wants_a_fact and not is_generic(" ".join(question.subject))
    if is_unread and is_pointed and not _OWN.search(text) and story.answers(text):
        return Lookup(name=STORY, args={"query": text})
    return None


def _is_better_whole(text: str, story: StoryGraph, answer: Answer) -> bool:
    if answer.reply and not answer.lookups:
        return False
    question, closest = story.asked(text), story.closest(text)
    if words := answer.lookups and answer.lookups[0].args.get("query"):
        return closest.is_exact or bool(question.subject and _is_cut_from(text, story, words))
    # With no words, the answer would be the latest decisions on any subject.
    if answer.lookups:
        is_near = closest.is_found or question.wants_a_fact
    else:
        is_near = closest.is_found and (closest.is_exact or closest.share >= _CLOSE_ENOUGH)
    return is_near and bool(_subject(story, text))


def _is_cut_from(text: str, story: StoryGraph, words: str) -> bool:
    """Whether `words` come from one question, and have lost what kind of fact it wants."""
    is_one = len(text) <= _LONGEST_QUESTION and not re.search(r"[,，;；?？。]\s*\w", text)
    return is_one and all(word in text for word in words.split()) and story.asked(text).wants_a_fact


def _without_project(text: str, name: str, story: StoryGraph) -> str:
    """Decisions do not repeat the name of the project that they are made in."""
    at, _in_name, size = SequenceMatcher(None, text, name).find_longest_match()
    if not name or size < min(3, len(name)):
        return text
    rest = f"{text[:at]} {text[at + size :]}".strip()
    whole, part = (story.closest(_subject(story, one)).is_exact for one in (text, rest))
    return rest if part and not whole else text


def _subject(story: StoryGraph, text: str) -> str:
    stretches = story.asked(_NO_SUBJECT.sub(",", text)).subject
    return ",".join(one for one in stretches if len(one) > 1)
