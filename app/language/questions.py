"""Reading a question about the speaker's own things: what it is about, and what to look for."""

from app.language.question_times import gathered
from app.language.reading import Act, Matter, Reading
from app.language.sentence import Sentence

_MOST_WORDS = 200


def of_records(sentence: Sentence) -> Reading | None:
    """ "为什么改成 B" is no order to change anything, so this is tried before commands."""
    rules, body = sentence.grammar.questions, sentence.without_lead(sentence.body)
    for matter, form in rules.records:
        found = form.match(body)
        if found and ("asked" not in form.groupindex or sentence.is_question):
            parts = found.groupdict("")
            named = sentence.masked.restore(parts.get("target", ""))
            words = rules.record_filler.sub("", named.strip()).strip(' ，,“”"「」')
            words = f"{words} {parts.get('step', '')}".strip()
            return Reading(
                act=Act.QUESTION,
                asks=matter,
                title=words[:_MOST_WORDS] or None,
                undecided="undecided" in parts,
            )
    return None


def plain(sentence: Sentence) -> Reading | None:
    """A question whose whole shape is known, so that it cannot be a need or a report."""
    sentence, rules = gathered(sentence), sentence.grammar.questions
    body = sentence.without_lead(sentence.body)
    if rules.follow_up.match(sentence.text):
        return _reading(sentence, _matter(sentence))
    for matter, form in rules.forms:
        found = form.match(body)
        if not found or ("asked" in form.groupindex and not sentence.is_question):
            continue
        named = found.groupdict("").get("target", "")
        if matter is Matter.MESSAGES:
            words = rules.filler.sub("", sentence.masked.restore(named).strip(' “”"「」'))
            return Reading(act=Act.QUESTION, asks=matter, title=words or None)
        if rules.foreign.search(body):
            return None
        reading = _reading(sentence, matter or _matter(sentence) or Matter.EVENTS, named)
        if "state" in form.groupindex:
            return reading.model_copy(update={"status": "all", "when": None})
        plan = _words(sentence, found.groupdict("").get("plan", ""))
        return reading.model_copy(update={"plan": plan})
    return None


def loose(sentence: Sentence) -> Reading:
    """Any other question, going by the things that it names."""
    sentence = gathered(sentence)
    if sentence.grammar.questions.foreign.search(sentence.text):
        return sentence.details(Act.ASIDE, sentence.body)
    has_time = sentence.masked.time(sentence.body)
    return _reading(sentence, _matter(sentence) or (Matter.EVENTS if has_time else None))


def _matter(sentence: Sentence) -> Matter | None:
    signs, when = sentence.grammar.questions.signs, sentence.masked.time(sentence.body)
    # A word such as "due" is masked with the time that follows it.
    said = {Matter.TASKS: f"{sentence.body} {when.text}"} if when else {}
    found = (matter for matter, sign in signs if sign.search(said.get(matter, sentence.body)))
    return next(found, None)


def _reading(sentence: Sentence, matter: Matter | None, named: str = "") -> Reading:
    rules, body = sentence.grammar.questions, sentence.body
    status = None
    if matter is Matter.TASKS:
        status = "overdue" if rules.overdue.search(body) else rules.done.search(body) and "done"
    words = sentence.grammar.details
    important = False if words.unimportant.search(body) else words.important.search(body) and True
    return sentence.details(Act.QUESTION, body).model_copy(
        update={
            "asks": matter,
            "status": status,
            "title": _words(sentence, named),
            "important": None if named else important,
            "upcoming": bool(rules.upcoming.search(body)),
        }
    )


def _words(sentence: Sentence, piece: str) -> str | None:
    return sentence.grammar.questions.filler.sub("", sentence.mention(piece).words).strip() or None
