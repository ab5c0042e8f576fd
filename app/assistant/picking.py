""" "第二个改到四点": from a place in the last answer to an ordinary order."""

from dataclasses import replace

from app.assistant import executor, grounding, tool_rounds
from app.assistant.moves import Move, Turn
from app.assistant.orders import Order
from app.assistant.things import Kind, Thing
from app.core import clock
from app.core.i18n import _
from app.language.reading import Act, Reading, Verb
from app.query import calls, snapshots
from app.query.catalog import catalog_for
from app.query.models import QueryTask
from app.query.tools import Item


def pick(turn: Turn, task: QueryTask) -> Move:
    state, said, replaces = turn.memory.state, turn.reading, None
    if state.picked and said.act not in (Act.COMMAND, Act.AMEND):
        # A bare "第一个" answers "which one?", or corrects the line that was just picked.
        said, replaces = state.picked.model_copy(update={"ordinal": said.ordinal}), state.last_card
    state.picked = said
    catalog, snapshot = catalog_for(turn.scope), snapshots.active_result(task)
    shown = snapshots.items_of(snapshot) if snapshot else None
    name, conditions = task.tool, task.conditions
    fresh = calls.attempt(turn.scope, catalog, name, conditions).result
    unchanged = fresh is not None and fresh.items == shown
    refs = (snapshot.result_ref,) if snapshot else ()
    if snapshot is None or snapshot.expires_at <= clock.now() or not unchanged:
        again = tool_rounds.look_up(turn, turn.scope, catalog, name, conditions)
        refs = (again.result_ref,) if again.result_ref else ()
        if not unchanged:
            # The second of a list that has changed may not be the one that the person saw.
            lead = _("That answer is out of date, so I looked again. Which one do you mean?")
            text = f"{lead}\n\n{again.text}" if again.result and again.result.items else again.text
            return Move(turn.saying(text), name, must_ask=True, catalog=catalog, result_refs=refs)
    return replace(_order_for(turn, said, shown or (), replaces), catalog=catalog, result_refs=refs)


def _order_for(turn: Turn, said: Reading, items: tuple[Item, ...], replaces: str | None) -> Move:
    place = said.ordinal or 0
    if not 0 < abs(place) <= len(items):
        text = _("That answer has no such line. Which one do you mean?")
        return Move(turn.saying(text), must_ask=True)
    item = items[place - 1 if place > 0 else place]
    if item.id is None or item.kind not in (Kind.TASK, Kind.EVENT):
        return Move(turn.saying(_("I can only change tasks and events, and that is neither.")))
    thing = Thing(kind=Kind(item.kind), id=item.id, title=item.title, start=item.start)
    verb = said.verb if said.act is Act.COMMAND else None
    verb = grounding.verb_for(verb or Order.about(thing).verb, thing.kind)
    if verb is None:
        return Move(turn.saying(_("That cannot be done to “%(title)s”.", title=item.title)))
    if said.act is not Act.AMEND and verb is Verb.UPDATE_TASK and said.verb is None:
        said = said.model_copy(update={"title": None})
    return executor.propose(
        turn,
        Order(verb=verb, said=said, message_ids=[turn.message.id], target=thing, replaces=replaces),
    )
