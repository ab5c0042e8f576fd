"""The pictures in messages: checked and shrunk on the way in, and gone with their message."""

import base64
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from io import BytesIO
from math import sqrt

from sqlalchemy import delete, select

from app.accounts.actor import Actor, load
from app.conversations.models import Attachment, Message, Picture
from app.core.db import db, insert
from app.core.errors import BadInput, Forbidden, TooLarge
from app.core.i18n import _, chinese
from app.core.ids import new_id
from app.core.shapes import is_storable

MOST = 4
MAX_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 30_000_000
"""The most that are decoded. A JPEG may have more, since it can be decoded at a smaller size."""
KEPT_PIXELS = 3_000_000
"""An area, because a limit on the longer side would make a long screenshot unreadable."""
KEPT_SIDE = 8000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MEDIA_TYPE = "image/jpeg"

STORED = "picture"
"""The kind of an attachment whose `ref` is a `Picture`'s id."""
AT_SOURCE = "image"
"""The kind of one whose `ref` is what the message's source calls it."""


def prepare(files: Sequence[bytes]) -> tuple[bytes, ...]:
    """A message's pictures as they are stored. Call it outside any transaction."""
    if len(files) > MOST:
        raise TooLarge(too_many(), reason="too_many_pictures")
    return tuple(map(shrink, files))


def shrink(data: bytes) -> bytes:
    """An upright JPEG with none of the file's metadata, which may say where it was taken."""
    # Imported here, so that the many processes that never meet a picture do not hold Pillow.
    from PIL import Image, ImageOps

    if len(data) > MAX_BYTES:
        raise TooLarge(too_large(), reason="picture_too_large")
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as opened:
            opened.draft("RGB", _kept_size(*opened.size))
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise TooLarge(too_large(), reason="picture_too_large") from None
    except (OSError, ValueError, SyntaxError):  # Pillow's ways to say that a file is damaged.
        raise _not_a_picture() from None
    upright.thumbnail(_kept_size(*upright.size))
    page, written = Image.new("RGB", upright.size, "white"), BytesIO()
    page.paste(upright, mask=upright)
    page.save(written, "JPEG", quality=85, optimize=True)
    return written.getvalue()


def decode_base64(inline: str) -> bytes:
    """From base64, bare or in a data: URL. No other address is ever fetched."""
    encoded = inline.partition(",")[2] if inline.startswith("data:") else inline
    try:
        if encoded:
            return base64.b64decode("".join(encoded.split()), validate=True)
    except ValueError:
        pass
    message = _("Send the picture itself, as base64. Canmou fetches no address.")
    raise BadInput(message, reason="picture_not_inline")


def too_many() -> str:
    return _("A message can have at most 4 pictures.")


def too_large() -> str:
    return _("A picture can be at most 10 MB and 30 megapixels.")


def placeholder() -> str:
    """The text of a message that has pictures and no words."""
    return _("[Image]")


def words(message: Message) -> str:
    """The message's text, or "" if that is only the placeholder for its pictures."""
    is_bare = has_any(message) and message.text in ("[Image]", chinese()["[Image]"])
    return "" if is_bare else message.text


def has_any(message: Message) -> bool:
    return bool(refs(message, STORED) or refs(message, AT_SOURCE))


def refs(message: Message, kind: str = STORED) -> list[str]:
    return [one["ref"] for one in message.attachments if one["kind"] == kind]


def attach(message: Message, jpegs: Iterable[bytes]) -> None:
    """In the transaction that stores or changes the message."""
    for jpeg in jpegs:
        picture = Picture(
            id=new_id("pic"), workspace_id=message.workspace_id, message_id=message.id, jpeg=jpeg
        )
        insert(picture)
        message.attachments = [*message.attachments, asdict(Attachment(STORED, picture.id))]


def of(message: Message) -> tuple[bytes, ...]:
    if not (ids := refs(message)):
        return ()
    found = select(Picture.id, Picture.jpeg).filter_by(message_id=message.id)
    jpegs = dict(db.session.execute(found).all())
    return tuple(jpegs[id_] for id_ in ids if id_ in jpegs)


def get(actor: Actor, picture_id: str) -> Picture:
    """For those who may read its message."""
    picture = db.session.get(Picture, picture_id) if is_storable(picture_id) else None
    if picture is None:
        raise Forbidden
    load(actor, Message, picture.message_id)
    return picture


def erase(message: Message) -> None:
    if refs(message):
        db.session.execute(delete(Picture).filter_by(message_id=message.id))


def _kept_size(width: int, height: int) -> tuple[int, int]:
    scale = min(1, sqrt(KEPT_PIXELS / (width * height)), KEPT_SIDE / max(width, height))
    return max(1, int(width * scale)), max(1, int(height * scale))


def _not_a_picture() -> BadInput:
    message = _("This file could not be read as a picture. Use JPEG, PNG, WebP or GIF.")
    return BadInput(message, reason="not_a_picture")
