"""The clarifier: one question, for the one thing that is missing."""

from contextlib import suppress

from app.agenda import occurrences
from app.agenda.wording import listed
from app.assistant import trace_words
from app.assistant.models import Mode
from app.assistant.moves import Move, Turn
from app.assistant.topics import OpenQuestion
from app.assistant.traces import Agent
from app.core import dates
from app.core.errors import Refusal
from app.core.i18n import _
from app.core.text import clip_line
from app.language.answer import MOST_CHOICES, Change, Choice, Lookup
from app.proposals import commands
from app.proposals.commands import Lacking
from app.tasks import records

LONGEST_LABEL = 90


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


def ask(turn: Turn, question: str, choices: tuple[Choice, ...]) -> Move:
    """The reader's own question."""
    with turn.trace.step(Agent.CLARIFIER, f"choices={len(choices)}") as step:
        turn.memory.leaves.asked, step.output = True, "asked"
    return Move(question or _("Which of these do you mean?"), Mode.CLARIFY, choices=choices)


def label_of(turn: Turn, change: Change) -> str:
    """A change in a few words, however incomplete it is."""
    args, label = change.args, commands.registered_intents()[change.name].label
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
    return " · ".join([trace_words.in_words(lookup.name), *map(str, filter(None, named))])


def shortened(labels: list[str]) -> str:
    return clip_line(listed(labels), LONGEST_LABEL)


def _with(change: Change, argument: str, value: object) -> Change:
    return change.model_copy(update={"args": change.args | {argument: value}})
