"""A Feishu Minutes link that is given to the bot: its transcript is imported and reviewed."""

import re
from datetime import UTC, datetime

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import select

from app.accounts.actor import Actor, acting_for
from app.chat_import import service as chat_import
from app.conversations import log
from app.conversations.models import Message
from app.core import outbox
from app.core.db import db, transaction
from app.core.errors import Refusal
from app.core.i18n import Reader, _, addressing, ngettext
from app.core.queues import Queue
from app.core.text import clip_line
from app.core.web.pages import path_to
from app.feishu import bots
from app.feishu.client import NOT_CONSENTED, Client, FeishuError, as_job, unexpected_reply
from app.feishu.identity import grants
from app.feishu.messages import contents
from app.feishu.models import Person
from app.language import languages
from app.supervisor.reviews import service as reviews

IMPORT = outbox.JobTopic("feishu.minutes", Queue.REVIEW)
STILL_TRANSCRIBING, MAY_NOT_EXPORT, GONE = 2091003, 2091005, (2091002, 2091004)
LONGEST_TITLE = 60

_LINK = re.compile(r"https?://[\w.:-]+/minutes/([A-Za-z0-9]{24})(?![A-Za-z0-9])[!-~]*")
_OTHER_WISHES = re.compile(
    r"提醒|日程|日历|安排|[加建]个?(?:任务|待办)|别|不要|不用"
    r"|\b(?:remind|calendar|schedule|a task|don['’]t|do not)",
    re.IGNORECASE,
)


class _Minute(BaseModel):
    title: str = ""
    owner_id: str = ""
    create_time: int = Field(gt=0, lt=contents.YEAR_2200_IN_MS)


def requested_token(words: str, quoted: Message | None) -> str | None:
    """The recording's token, unless the words ask for something else, such as a reminder."""
    link = _LINK.search(words) or (quoted and _LINK.search(quoted.text))
    return link[1] if link and not _OTHER_WISHES.search(_LINK.sub("", words)) else None


def import_later(actor: Actor, asked: Message, token: str) -> None:
    outbox.send(
        IMPORT,
        actor.workspace_id,
        ordering_key=f"minutes:{asked.space_id}:{token}",
        user_id=actor.user_id,
        message_id=asked.id,
        token=token,
    )


def run(user_id: str, message_id: str, token: str) -> None:
    asked = _unanswered(message_id)
    if asked is None:
        return
    with acting_for(user_id) as actor, addressing(_reader(actor, asked)), as_job():
        try:
            space_id = actor.space(asked.space_id)
            minute, transcript = _fetch(actor, token)
            if _unanswered(message_id) is None:
                return
            began = datetime.fromtimestamp(minute.create_time // 1000, UTC).astimezone(actor.zone)
            # With its time in its title, next week's meeting does not continue this one.
            name = clip_line(contents.storable_text(minute.title), LONGEST_TITLE)
            title = f"{name} {began:%Y-%m-%d %H:%M}"
            outcome = chat_import.import_transcript(actor, transcript, title, began, space_id)
        except FeishuError as error:
            if error.code == STILL_TRANSCRIBING:
                raise outbox.TryAgain(_("Feishu is still transcribing the recording.")) from error
            if error.retry:
                raise
            _refuse(asked, _why(error))
        except Refusal as refusal:
            _refuse(asked, refusal.plain)
        else:
            with transaction():
                reviews.ask(actor, space_id)
                _reply(asked, _import_summary(outcome))


def give_up(user_id: str, message_id: str, token: str) -> None:
    if asked := _unanswered(message_id):
        with acting_for(user_id) as actor, addressing(_reader(actor, asked)):
            _refuse(asked, _("Feishu has not given its transcript yet. Send the link again later."))


def _fetch(actor: Actor, token: str) -> tuple[_Minute, bytes]:
    if theirs := grants.client_for(actor.user_id):
        try:
            return _export(theirs, token)
        except FeishuError as error:
            if not (error.code == NOT_CONSENTED or isinstance(error, grants.ConsentLost)):
                raise
    bot = bots.of_workspace(actor.workspace_id)
    if bot is None:
        raise FeishuError(MAY_NOT_EXPORT)
    # The app may be allowed recordings that this person is not, so it fetches only their own.
    own = select(Person.open_id).filter_by(bot_id=bot.id, user_id=actor.user_id)
    return _export(Client(bot), token, owners=set(db.session.scalars(own)))


def _export(client: Client, token: str, owners: set[str] | None = None) -> tuple[_Minute, bytes]:
    path = f"/minutes/v1/minutes/{token}"
    try:
        found = client.call("GET", path, params={"user_id_type": "open_id"})
        minute = _Minute.model_validate(found.get("minute"))
    except ValidationError:
        raise unexpected_reply() from None
    if owners is not None and minute.owner_id not in owners:
        raise FeishuError(MAY_NOT_EXPORT)
    path += "/transcript?need_speaker=true&need_timestamp=true&file_format=txt"
    too_large = _("A chat can be at most 50 MB. Split it and import each part.")
    return minute, client.download(path, chat_import.MAX_BYTES, too_large=too_large)


def _why(error: FeishuError) -> str:
    if error.code in GONE:
        return _("It does not exist, or it has been deleted.")
    if error.code == MAY_NOT_EXPORT:
        return _(
            "It needs someone who may export it, and who has pressed Connect Feishu in "
            "[Settings](%(url)s).",
            url=grants.SETTINGS_PATH,
        )
    return str(error)


def _import_summary(outcome: chat_import.ChatImportOutcome) -> str:
    where = {
        "title": outcome.conversation.title.translate(str.maketrans("[]", "()")),
        "url": path_to("assistant.conversation", conversation_id=outcome.conversation.id),
    }
    if count := outcome.imported + outcome.edited:
        text = ngettext(
            "I imported %(num)d passage into [%(title)s](%(url)s).",
            "I imported %(num)d passages into [%(title)s](%(url)s).",
            count,
            **where,
        )
    else:
        text = _("[%(title)s](%(url)s) has this recording already.", **where)
    left_out = ngettext(
        "%(num)d line could not be read.", "%(num)d lines could not be read.", outcome.skipped
    )
    review = _(
        "Its decisions will be in the [review](%(review)s). An import can be [undone](%(undo)s).",
        review=path_to("supervisor.index"),
        undo=path_to("chat_imports.index"),
    )
    return "\n".join([text, *([left_out] if outcome.skipped else []), review])


def _unanswered(message_id: str) -> Message | None:
    """None too if the request has been recalled."""
    asked = db.session.get(Message, message_id, populate_existing=True)
    if asked is None or asked.recalled_at:
        return None
    return None if log.by_source_id(asked.conversation_id, f"minutes:{asked.id}") else asked


def _reader(actor: Actor, asked: Message) -> Reader:
    return languages.reader_of(_LINK.sub("", asked.text), actor.reader)


def _refuse(asked: Message, why: str) -> None:
    _reply(asked, _("I could not import the recording. %(why)s", why=why))


def _reply(asked: Message, text: str) -> None:
    log.reply(asked, text, made_from=[asked.id], source_message_id=f"minutes:{asked.id}")
