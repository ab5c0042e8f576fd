"""The built-in reader: one message in, one reading out, with no model.

It would rather miss a command than invent one. The phrases are in the `zh` and `en` packages.
"""

from datetime import datetime

from app.language import commands, masks, planning, preferences, questions, replies
from app.language.reading import Act, Reading
from app.language.sentence import Sentence, grammar_of

_SHORT = 40


def read(text: str, now: datetime) -> Reading:
    if len(text) > masks.MOST:
        # A pasted document is not a command, whatever verbs it holds.
        is_need = grammar_of(text[: masks.MOST]).acts.requirement.search(text[: masks.MOST])
        return Reading(act=Act.REQUIREMENT if is_need else Act.TALK)
    if act := _set_phrase(text):
        return Reading(act=act)
    sentence = Sentence.of(text, now)
    return (
        planning.request(text, now)
        or _place(sentence)
        or questions.of_records(sentence)
        or _amendment(sentence)
        or commands.duty(sentence)
        or commands.explicit(sentence)
        or questions.plain(sentence)
        or _unfinished(sentence)
        or preferences.stated(sentence)
        or commands.implicit(sentence)
        or _conversation(sentence)
    )


def as_a_name(reading: Reading, text: str, now: datetime) -> Reading:
    """Said alone, "订会议室" orders a booking. Given as a task's name, its verb is part of that."""
    if reading.act is not Act.COMMAND:
        return reading
    sentence = Sentence.of(text, now)
    words, whole = sentence.grammar.details, sentence.title(sentence.without_lead(sentence.body))
    if (
        whole
        and replies.books(whole)
        and not (words.task.search(whole) or words.event.search(whole))
    ):
        return reading.model_copy(update={"title": whole})
    return reading


def _set_phrase(text: str) -> Act | None:
    bare = text.strip().rstrip("。.！!~～… ").replace("’", "'")
    if not bare or len(bare) > _SHORT:
        return None
    acts, unasked = grammar_of(bare).acts, bare.rstrip("？?")
    phrases = (
        (Act.YES, acts.yes, bare),
        (Act.NO, acts.no, bare),
        (Act.HOLD, acts.wait, bare),
        (Act.GREETING, acts.greeting, unasked),
        (Act.THANKS, acts.thanks, bare),
        (Act.HELP, acts.help, unasked),
    )
    return next((act for act, phrase, said in phrases if phrase.fullmatch(said)), None)


def _place(sentence: Sentence) -> Reading | None:
    found = sentence.grammar.details.correction.fullmatch(sentence.body)
    ordinal = sentence.ordinal(found["place"]) if found else None
    return Reading(act=Act.VAGUE, ordinal=ordinal) if ordinal else None


def _amendment(sentence: Sentence) -> Reading | None:
    acts = sentence.grammar.acts
    if not acts.amend.search(sentence.body) or sentence.grammar.commands.retraction.search(
        sentence.text
    ):
        return None
    piece = acts.replaced.sub("", sentence.body)
    if named := acts.new_name.search(piece):
        title = sentence.title(named["title"])
        return sentence.details(Act.AMEND, piece).model_copy(update={"title": title})
    reading = sentence.change(Act.AMEND, piece)
    changes: dict[str, object] = {"ordinal": sentence.ordinal(piece)}
    if sentence.grammar.commands.reminder.search(piece):
        before = reading.shift and abs(reading.shift)
        changes |= {"wants_reminder": True, "remind": reading.when, "remind_before": before}
        changes |= {"when": None, "shift": None}
    return reading.model_copy(update=changes)


def _unfinished(sentence: Sentence) -> Reading | None:
    rules = sentence.grammar.commands
    found = sentence.grammar.acts.unfinished.match(sentence.body)
    if not found or sentence.is_question:
        return None
    if rules.condition.search(sentence.body) or rules.doubt.search(found["target"]):
        return None
    before, after = sentence.mention(found["target"]), sentence.mention(found["other"])
    target = before.model_copy(
        update={"words": before.words or after.words, "when": before.when or after.when}
    )
    return Reading(
        act=Act.UNFINISHED, target=target, duration=sentence.masked.length(sentence.body)
    )


def _conversation(sentence: Sentence) -> Reading:
    act, body = _act(sentence), sentence.body
    if act is Act.QUESTION:
        return questions.loose(sentence)
    reading = sentence.details(act, body)
    ordinal = sentence.ordinal(body)
    has_title = act in (Act.TALK, Act.REQUIREMENT)
    title = sentence.title(sentence.without_lead(body)) if has_title else None
    if act is Act.VAGUE and sentence.grammar.details.choice.match(body) and not ordinal:
        title = sentence.mention(body).words or None
    return reading.model_copy(update={"title": title, "ordinal": ordinal})


def _act(sentence: Sentence) -> Act:
    acts, rules, text = sentence.grammar.acts, sentence.grammar.commands, sentence.text
    is_doubted = sentence.is_question or rules.doubt.search(text) or rules.retraction.search(text)
    is_need = acts.requirement.search(text)
    is_held = acts.held.search(text) and acts.write.search(text)
    is_question = acts.question.search(text) and not is_held
    is_remark = acts.aside.search(text) or rules.retraction.search(text)
    if acts.vague.search(sentence.body) and not (is_question or is_remark):
        return Act.VAGUE
    if is_need and not (is_question and sentence.masked.time(text)):
        return Act.REQUIREMENT
    if is_held:
        return Act.HOLD
    if is_question:
        return Act.QUESTION
    if is_doubted and acts.write.search(text):
        return Act.HOLD
    return Act.ASIDE if acts.aside.search(text) else Act.TALK
