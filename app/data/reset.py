"""Going on after the secret key is lost: giving up the secrets that it encrypted."""

from collections import Counter

import sqlalchemy as sa

from app.core import keys, secrets
from app.core.db import db, transaction
from app.feishu import bots
from app.feishu.models import Bot

_NAMES = {
    "feishu_bots": "Feishu apps",
    "feishu_grants": "people's Feishu tokens",
    "feishu_webhooks": "notification webhooks",
    "model_connections": "model connections",
    "calendar_subscriptions": "calendar subscriptions",
    "outside_servers": "outside tool servers",
    "reviews": "unfinished reviews",
}


def reset_secrets() -> Counter[str]:
    """Adopt the key in use. Returns how many secrets it does not open, by what they were for."""
    lost: Counter[str] = Counter()
    with transaction():
        for column, value in list(keys.stored_secrets(db.session.connection())):
            if value != secrets.LOST and not secrets.opens(secrets.current_key(), value):
                unreadable = sa.update(column.table).where(column == value)
                db.session.execute(unreadable.values({column: secrets.LOST}))
                lost[_NAMES.get(column.table.name, column.table.name)] += 1
        for bot in db.session.scalars(sa.select(Bot)).all():
            held = bot.encrypted_secret, bot.encrypted_verification_token, bot.encrypted_encrypt_key
            if secrets.LOST in held:
                bots.disconnect(bot)
        keys.remember()
    return lost
