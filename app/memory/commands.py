"""Remembering and forgetting a preference, from a conversation."""

from collections.abc import Mapping, Sequence

from flask import url_for
from pydantic import BaseModel

from app.accounts.actor import Actor
from app.core.db import Json
from app.core.errors import Conflict, Forbidden
from app.core.i18n import _
from app.core.shapes import Key, Shape
from app.language.scene import Scene
from app.memory import preferences
from app.memory.models import Preference
from app.memory.preferences import PreferenceFields, from_form
from app.proposals.commands import CommandCall, Example, Stale, required
from app.proposals.models import Proposal
from app.proposals.offers import CardLink, ShownCommand, Summary, require_private, require_same


class SavedPreference(BaseModel):
    """A preference as it was, whole."""

    preference_id: str
    fields: PreferenceFields
    source_message_ids: list[str]
    evidence_id: str | None = None

    @classmethod
    def of(cls, preference: Preference) -> "SavedPreference":
        return cls(
            preference_id=preference.id,
            fields=preferences.fields_of(preference),
            source_message_ids=preference.source_message_ids,
            evidence_id=preference.evidence_id,
        )


class Remember(ShownCommand[PreferenceFields, SavedPreference]):
    name = "remember_preference"
    description = "A standing wish. avoid is time to keep free of work; Monday is 0."
    examples = (
        Example(
            "No work on Sunday mornings",
            {"text": "…", "avoid": {"weekdays": [6], "start": "06:00", "end": "12:00"}},
        ),
    )
    args_type = PreferenceFields
    result_type = SavedPreference
    unasked = ("reach",)
    form = "memory/_fields.html"
    personal = True

    @property
    def label(self) -> str:
        return _("Remember a preference")

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "text", _("What should I remember?"))
        return given

    def check(self, actor: Actor, args: PreferenceFields, proposal: Proposal) -> None:
        require_private(proposal)
        preferences.check_new(actor, args)

    def apply(self, actor: Actor, args: PreferenceFields, proposal: Proposal) -> SavedPreference:
        return SavedPreference.of(preferences.add(actor, args, proposal.source_message_ids))

    def undo(self, actor: Actor, result: SavedPreference) -> None:
        if _current(actor, result.preference_id) != result:
            raise Conflict(_("This preference has changed since."), reason="changed_since")
        preferences.remove(actor, result.preference_id)

    def describe(self, actor: Actor, args: PreferenceFields, proposal: Proposal) -> Summary:
        return Summary(self.label, args.text, note=preferences.effect(args.avoid))

    def ask(self, actor: Actor, args: PreferenceFields) -> str:
        return _("Shall I remember “%(text)s”?", text=args.text)

    def told(self, actor: Actor, args: PreferenceFields, result: SavedPreference) -> str:
        effect = preferences.effect(args.avoid)
        return _("Remembered “%(text)s”. %(effect)s", text=args.text, effect=effect)

    def link(self, actor: Actor, args: PreferenceFields, result: SavedPreference) -> CardLink:
        return CardLink(_("Preferences"), url_for("preferences.index"))

    def form_values(self, args: PreferenceFields, proposal: Proposal) -> Json:
        return args.form_values()

    def read_form(self, posted: Mapping[str, str], args: PreferenceFields) -> Json:
        return from_form(posted)


class OnePreference(Shape):
    preference_id: Key


class Forget(ShownCommand[OnePreference, SavedPreference]):
    name = "forget_preference"
    description = "It no longer holds."
    args_type = OnePreference
    result_type = SavedPreference
    personal = True

    @property
    def label(self) -> str:
        return _("Forget a preference")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.preferences)

    def fill(self, actor: Actor, given: Json, earlier: Sequence[CommandCall]) -> Json:
        required(given, "preference_id", _("Which one do you mean?"))
        return given

    def observe(self, actor: Actor, args: OnePreference) -> SavedPreference:
        return SavedPreference.of(preferences.get(actor, args.preference_id))

    def check(self, actor: Actor, args: OnePreference, proposal: Proposal) -> None:
        require_private(proposal)
        require_same(args, proposal, "preference_id")
        if _current(actor, args.preference_id) != SavedPreference.model_validate(proposal.seen):
            raise Stale(_("This preference has changed since."), reason="changed_since")

    def apply(self, actor: Actor, args: OnePreference, proposal: Proposal) -> SavedPreference:
        kept = self.observe(actor, args)
        preferences.remove(actor, args.preference_id)
        return kept

    def undo(self, actor: Actor, result: SavedPreference) -> None:
        preferences.add(
            actor,
            result.fields,
            result.source_message_ids,
            preference_id=result.preference_id,
            evidence_id=result.evidence_id,
        )

    def describe(self, actor: Actor, args: OnePreference, proposal: Proposal) -> Summary:
        fields = SavedPreference.model_validate(proposal.seen).fields
        note = _("I will no longer keep that time free.") if fields.avoid else None
        return Summary(self.label, fields.text, note=note)

    def ask(self, actor: Actor, args: OnePreference) -> str:
        return _("Shall I forget “%(text)s”?", text=self.observe(actor, args).fields.text)

    def told(self, actor: Actor, args: OnePreference, result: SavedPreference) -> str:
        return _("Forgot “%(text)s”.", text=result.fields.text)


def _current(actor: Actor, preference_id: str) -> SavedPreference | None:
    try:
        return SavedPreference.of(preferences.get(actor, preference_id))
    except Forbidden:
        return None


REMEMBER_PREFERENCE, FORGET_PREFERENCE = Remember(), Forget()
