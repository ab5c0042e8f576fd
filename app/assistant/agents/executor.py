"""The executor makes one card of an answer's changes, and the clarifier asks what they lack."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain

from app.accounts.actor import Actor
from app.agenda import occurrences
from app.agenda.wording import listed
from app.assistant import change_set, drafts, traces
from app.assistant.change_set import CHANGE_SET, MOST_LINES, UNDO_CARD
from app.assistant.models import Mode
from app.assistant.moves import TIME_ARGUMENTS, LoggedReply, Move, Turn
from app.assistant.reading import scenes
from app.assistant.topics import OpenQuestion
from app.assistant.traces import Agent
from app.core import dates
from app.core.db import Json
from app.core.errors import Refusal
from app.core.i18n import _
from app.core.shapes import FIRST_YEAR, LAST_YEAR, parse
from app.core.text import clip_line
from app.language import times
from app.language.answer import MOST_CHOICES, Change, Choice, Lookup
from app.meetings.invitations import ACCEPT_MEETING
from app.proposals import gate, offers
from app.proposals.commands import CommandCall, Lacking, bare_day, registered_intents
from app.proposals.models import Proposal, ProposalStatus
from app.proposals.offers import ShownCommand, VettedOffer
from app.scheduling import previews
from app.scheduling.repair.service import REPAIR
from app.tasks import records
from app.tasks.plans.commands import CREATE_PLAN

LONGEST_LABEL = 90

_ANOTHER_TIME_HELPS = {"slot_taken", "past_deadline", "in_the_past"}
_MALFORMED = "bad_input"

_MOSTLY = 0.8
"""The parser must have read this much of the phrase: "答辩前两天的周三" is not its to judge."""


@dataclass
class _Checked:
    """An answer's changes, sorted by what their commands make of them."""

    lines: list[CommandCall] = field(default_factory=list)
    vetted: list[VettedOffer] = field(default_factory=list)
    lacking: list[tuple[Change, Lacking]] = field(default_factory=list)
    refused: list[tuple[Change, Refusal]] = field(default_factory=list)


def propose(turn: Turn, changes: Sequence[Change], *, replaces: bool = False) -> list[Move]:
    """A card for those that can go ahead, the reason for those that cannot, and one question."""
    if len(changes) > MOST_LINES:
        text = _("That is %(count)d changes, and one card holds at most %(most)d. Ask in parts.")
        return [Move(text % {"count": len(changes), "most": MOST_LINES}, Mode.EXECUTE)]
    names = " ".join(dict.fromkeys(change.name for change in changes))
    with turn.trace.step(Agent.EXECUTOR, names) as step:
        checked = _check(turn, changes)
        step.failure = checked.refused[0][1].reason if checked.refused else None
        step.output = "proposed" if checked.lines else ""
    named = (scenes.ids_in(change_set.targets(change.args)) for change in changes)
    turn.memory.leaves.focus = tuple(dict.fromkeys(chain.from_iterable(named)))
    moves = [_card(turn, checked, replaces=replaces)] if checked.lines else []
    is_alone = len(changes) == 1
    for change, refusal in [*checked.refused, *checked.lacking[1:]]:
        why = refusal.plain
        if not is_alone:
            why = _("Left out “%(what)s”: %(why)s", what=_label_of(turn, change), why=why)
        moves.append(Move(why, Mode.EXECUTE, change.name))
    for change, lacking in checked.lacking[:1]:
        about = "" if is_alone else _label_of(turn, change)
        moves.append(ask_for(turn, change, lacking, about))
    return moves


def _check(turn: Turn, changes: Sequence[Change]) -> _Checked:
    """Lines may use time that others vacate. If one of those fails, all are checked again."""
    merged = _merged(changes)
    leaving = offers.vacated([CommandCall(change.name, change.args) for change in merged])
    while True:
        checked = _check_each(turn, merged, leaving)
        freed = leaving & offers.vacated(checked.lines)
        if freed == leaving or not checked.lines:
            return checked
        leaving = freed


def _check_each(turn: Turn, changes: Sequence[Change], leaving: frozenset[str]) -> _Checked:
    checked = _Checked()
    for change in changes:
        try:
            args = _full_arguments(turn, change, checked.lines)
            vetted = offers.vet(turn.actor, turn.conversation, change.name, args, leaving)
        except Lacking as lacking:
            checked.lacking.append((change, lacking))
        except Refusal as refusal:
            if refusal.reason in _ANOTHER_TIME_HELPS:
                checked.lacking.append((change, _for_another_time(refusal)))
            else:
                checked.refused.append((change, refusal))
        else:
            checked.lines.append(CommandCall(change.name, vetted.args.model_dump(mode="json")))
            checked.vetted.append(vetted)
    return checked


def _full_arguments(turn: Turn, change: Change, earlier: Sequence[CommandCall]) -> Json:
    command = offers.shown(change.name)
    given = dict(change.args) if command.changes_in_place else change.stated  # Null clears a value.
    if command is UNDO_CARD:
        done = scenes.last_done(turn)
        given = {"card_id": done and done.id}
    return command.fill(turn.actor, given, earlier)


def _merged(changes: Sequence[Change]) -> list[Change]:
    """Without repeats, and with two changes to one thing as one."""
    merged: dict[str, Change] = {}
    edited = {one.args.get("task_id") for one in changes if one.name == "update_task"} - {None}
    for change in changes:
        if change.name == "set_task_status" and change.args.get("task_id") in edited:
            # As a second line, the edit would find the task finished, or put its old status back.
            change = change.model_copy(update={"name": "update_task"})
        in_place = offers.shown(change.name).changes_in_place and change_set.targets(change.args)
        key = ascii([change.name, in_place or sorted(change.args.items(), key=ascii)])
        args = merged[key].args | change.args if key in merged else change.args
        merged[key] = change.model_copy(update={"args": args})
    return list(merged.values())


def _for_another_time(refusal: Refusal) -> Lacking:
    argument = next((name for name in refusal.fields if name.endswith("_at")), "start")
    return Lacking(argument, _("%(why)s When should it be?", why=refusal.plain))


def _card(turn: Turn, checked: _Checked, *, replaces: bool) -> Move:
    """One line is an ordinary card, under its command's own name."""
    name, args = checked.lines[0]
    text = checked.vetted[0].question
    if len(checked.lines) > 1:
        name, args = CHANGE_SET.name, {"changes": [line._asdict() for line in checked.lines]}
        text = change_set.question_for([one.question for one in checked.vetted])
    waiting = [line for line, _seen in scenes.waiting_lines(turn)]
    is_said_again = set(map(_subject, waiting)) <= set(map(_subject, checked.lines))
    earlier = scenes.waiting_card(turn) if waiting and (replaces or is_said_again) else None
    sources = _sources(turn, earlier)

    def write() -> str:
        if earlier and earlier.status is ProposalStatus.PENDING:
            gate.replace(earlier)
        card = offers.offer(turn.actor, turn.conversation, name, args, sources)
        if earlier and any(line.name == CREATE_PLAN.name for line in checked.lines):
            drafts.follow_card(earlier, card)
        return card.id

    return Move(text, Mode.EXECUTE, name, write)


def _subject(line: CommandCall) -> str:
    """Two lines with the same subject are alternatives, and must not both wait."""
    return ascii(change_set.targets(line.args) or line.args.get("title") or line)


def _sources(turn: Turn, earlier: Proposal | None) -> list[str]:
    question, quoted = turn.memory.left.question, turn.memory.quoted
    found = [
        *(earlier.source_message_ids if earlier else ()),
        *(question.message_ids if question else ()),
        turn.message.id,
        *([quoted.id] if quoted else ()),
    ]
    return list(dict.fromkeys(found))


def check_form(turn: Turn, change: Change) -> None:
    """Raise `ValueError`, in words for a model, if no command could take this."""
    intent = registered_intents().get(change.name)
    if intent is None:
        raise ValueError(f"there is no change called {change.name[:40]}")
    if unknown := sorted(change.args.keys() - set(intent.parameters)):
        raise ValueError(f"{intent.name} has no argument {unknown[0][:40]}")
    if turn.is_shared and intent.is_personal(change.stated):
        return
    try:
        is_command = isinstance(intent, ShownCommand)
        parse(intent.args_type, _full_arguments(turn, change, []) if is_command else change.stated)
    except Refusal as refusal:
        if refusal.reason == _MALFORMED:
            raise ValueError(f"{intent.name}: {refusal.message}") from None


def decide(turn: Turn, card: Proposal, *, approve: bool) -> Move:
    """The gate commits by itself. The message is the key, so a rerun gets the same receipt."""
    with turn.trace.step(Agent.EXECUTOR, card.id) as step:
        try:
            if approve:
                gate.approve(turn.actor, card.id, key=turn.message.id, edit=card.draft)
            else:
                gate.reject(turn.actor, card.id, key=turn.message.id)
        except Refusal as refusal:
            step.failure = refusal.reason
            return Move(refusal.plain, Mode.EXECUTE, card.command, card_id=card.id)
        step.output = card.status
    if result := offers.result_of(card):
        return Move("", Mode.EXECUTE, card.command, says=lambda: LoggedReply(result, card.id))
    return Move(outcome_of(turn.actor, card), Mode.EXECUTE, card.command, card_id=card.id)


def outcome_of(actor: Actor, card: Proposal) -> str:
    """What deciding a card did, in a sentence."""
    if card.status is ProposalStatus.APPLIED:
        if result := offers.result_of(card):
            return result.text
        if card.command == REPAIR.name:
            return _("Done. Your plans are up to date.")
        if span := previews.get(actor, card.id).applied:
            return _("Added to your calendar: %(slot)s", slot=dates.span(span.start, span.end))
    if card.command == ACCEPT_MEETING.name and card.status is ProposalStatus.REJECTED:
        return ACCEPT_MEETING.verbs.rejected
    return _("All right, I changed nothing.")


def ask(turn: Turn, question: str, choices: tuple[Choice, ...]) -> Move:
    """The reader's own question."""
    with turn.trace.step(Agent.CLARIFIER, f"choices={len(choices)}") as step:
        turn.memory.leaves.asked, step.output = True, "asked"
    return Move(question or _("Which of these do you mean?"), Mode.CLARIFY, choices=choices)


def ask_for(turn: Turn, change: Change, lacking: Lacking, about: str = "") -> Move:
    """`about` names the change, when the message asked for others too."""
    with turn.trace.step(Agent.CLARIFIER, f"{change.name} lacks_{lacking.argument}") as step:
        earlier = turn.memory.left.question
        continues = earlier and earlier.change.name == change.name
        sources = [*(earlier.message_ids if earlier and continues else ()), turn.message.id]
        asked = OpenQuestion(change=change, lacks=lacking.argument, message_ids=sources)
        turn.memory.leaves.question, turn.memory.leaves.asked = asked, True
        step.output = "asked"
    text = _("About “%(what)s”: %(ask)s", what=about, ask=lacking.message) if about else ""
    text = text or lacking.message
    if len(lacking.answers) > MOST_CHOICES:
        return Move(f"{text}\n\n{listed(list(lacking.answers))}", Mode.CLARIFY, change.name)
    choices = tuple(
        Choice(label=label, changes=(_with(change, lacking.argument, value),))
        for label, value in lacking.answers.items()
    )
    return Move(text, Mode.CLARIFY, change.name, choices=choices)


def _with(change: Change, argument: str, value: object) -> Change:
    return change.model_copy(update={"args": change.args | {argument: value}})


def with_label(turn: Turn, choice: Choice) -> Choice | None:
    """With a label that says what it would do, or None if it could do nothing."""
    if choice.label:
        return choice
    known = registered_intents()
    commands = [one for one in choice.changes if isinstance(known[one.name], ShownCommand)]
    is_personal = any(known[one.name].is_personal(one.stated) for one in commands)
    checked = _check(turn, [] if turn.is_shared and is_personal else commands)
    if commands and len(checked.refused) == len(commands):
        return None
    labels = [change_set.in_a_line(one.summary, facts=1) for one in checked.vetted]
    labels = labels or [_label_of(turn, change) for change in choice.changes]
    labels += [lookup_label(lookup) for lookup in choice.lookups]
    label = clip_line(listed(labels), LONGEST_LABEL)
    return choice.model_copy(update={"label": label}) if labels else None


def _label_of(turn: Turn, change: Change) -> str:
    """A change in a few words, however incomplete it is."""
    args, label = change.args, registered_intents()[change.name].label
    title = args.get("title") or args.get("plan_title") or args.get("text")
    with suppress(Refusal):
        if args.get("event_id"):
            event = occurrences.find(turn.actor, args["event_id"])
            title = f"{event.title} · {dates.when(event.start)}"
        elif args.get("task_id"):
            title = records.get(turn.actor, args["task_id"]).title
    return _("%(heading)s: %(title)s", heading=label, title=title) if title else label


def lookup_label(lookup: Lookup) -> str:
    named = (lookup.args.get(name) for name in ("words", "query", "first_day"))
    return " · ".join([traces.in_words(lookup.name), *map(str, filter(None, named))])


def offer_other_date(turn: Turn, changes: Sequence[Change]) -> list[Move]:
    """If the time parser reads a date differently from the model, offer its date as a choice."""
    for change in changes:
        if found := _other_reading(turn, change):
            other, when = found
            text = _("“%(words)s” could also mean %(when)s.", words=change.said, when=when)
            swapped = tuple(other if one is change else one for one in changes)
            choice = Choice(label=_("Make it %(when)s", when=when), changes=swapped)
            return [Move(text, choices=(choice,))]
    return []


def _other_reading(turn: Turn, change: Change) -> tuple[Change, str] | None:
    said = change.said
    if not said or said not in turn.message.text:
        return None
    scan, given = times.scan(said, turn.now), _moments(turn, change.args)
    if scan.unread or len(scan.times) != 1 or not given:
        return None
    [when] = scan.times
    if when.day is None or when.last_day or when.rule or len(when.text) < _MOSTLY * len(said):
        return None
    hour = None if when.either_half else when.clock
    # "By Friday" may fairly be set for the evening before.
    days_early = (0, 1) if when.is_deadline else (0,)
    # The date that was said may be that of one of a plan's items.
    items = items if isinstance(items := change.args.get("items"), list) else []
    parts = [given, *(_moments(turn, one) for one in items if isinstance(one, dict))]
    if any(
        (when.day - moment.date()).days in days_early and hour in (None, moment.time())
        for part in parts
        for moment in part.values()
    ):
        return None
    name, moment = next(iter(given.items()))
    meant = datetime.combine(when.day, hour or moment.time(), moment.tzinfo)
    is_a_day = bool(bare_day(change.args[name])) and hour is None
    args = {name: f"{meant:%Y-%m-%d}" if is_a_day else f"{meant:%Y-%m-%dT%H:%M}"}
    if name == "start" and (end := _moment(turn, change.args.get("end"))):
        args["end"] = f"{end + (meant - moment):%Y-%m-%dT%H:%M}"
    words = dates.day(meant) if is_a_day else dates.when(meant)
    return change.model_copy(update={"args": change.args | args}), words


def _moments(turn: Turn, args: Json) -> dict[str, datetime]:
    return {name: moment for name in TIME_ARGUMENTS if (moment := _moment(turn, args.get(name)))}


def _moment(turn: Turn, value: object) -> datetime | None:
    try:
        moment = datetime.fromisoformat(str(value))
    except ValueError:
        return None
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        return None
    return dates.local(moment) if moment.tzinfo else moment.replace(tzinfo=turn.now.tzinfo)
