from datetime import datetime, timedelta, timezone

import pytest
from sqlalchemy import delete, select
from sqlalchemy.exc import StatementError

from app.accounts.actor import lock_calendar
from app.accounts.models import User
from app.core.db import after_commit, db, fenced, insert, transaction
from app.core.models import InstallationValue
from tests.working import at_once

pytestmark = pytest.mark.usefixtures("each_database", "app")


def keys():
    return sorted(db.session.scalars(select(InstallationValue.key)))


@transaction()
def write(key, then=lambda: None):
    insert(InstallationValue(key=key, value=""))
    then()


def fail():
    raise KeyError


def test_a_failure_undoes_an_inner_transaction_too():
    with pytest.raises(KeyError):
        write("outer", lambda: (write("inner"), fail()))
    assert keys() == []
    write("next")
    assert keys() == ["next"]


def test_a_stray_row_is_refused():
    with pytest.raises(RuntimeError, match="writes belong inside"):
        insert(InstallationValue(key="stray", value=""))
    db.session.rollback()
    assert keys() == []


def test_a_stray_statement_is_refused():
    write("kept")
    with pytest.raises(RuntimeError, match="writes belong inside"):
        db.session.execute(delete(InstallationValue))
    assert keys() == ["kept"]


def test_a_stray_change_does_not_ride_on_the_next_transaction(operator):
    user = operator.user
    user.display_name = "Stray"
    with pytest.raises(RuntimeError, match="writes belong inside"):
        write("next")
    db.session.rollback()
    assert user.display_name != "Stray"


def test_callbacks_run_once_others_can_see_the_write():
    seen = []

    def look():
        seen.extend(at_once(1, lambda _: keys()))

    with pytest.raises(KeyError):
        write("lost", lambda: (after_commit(look), fail()))
    write("kept", lambda: after_commit(look))
    assert seen == [["kept"]]


def test_a_fence_that_raises_stops_the_commit():
    with fenced(fail), pytest.raises(KeyError):
        write("fenced")
    assert keys() == []


def test_rows_loaded_earlier_are_read_again(operator):
    user = operator.user
    before = user.display_name
    with db.engine.begin() as elsewhere:
        elsewhere.exec_driver_sql("UPDATE users SET display_name = 'Again'")
    assert user.display_name == before
    with transaction():
        assert user.display_name == "Again"


def test_concurrent_writers_lose_no_update(operator):
    def count(_):
        for _ in range(10):
            with transaction():
                lock_calendar(operator.id)
                operator.user.display_name += "+"

    assert at_once(10, count) == [None] * 10
    assert operator.user.display_name.count("+") == 100


def test_times_come_back_in_utc_and_need_a_zone(operator):
    moment = datetime(2026, 3, 2, 8, tzinfo=timezone(timedelta(hours=8)))
    operator.set(created_at=moment)
    assert db.session.scalar(select(User.created_at)).isoformat() == "2026-03-02T00:00:00+00:00"
    with pytest.raises(StatementError, match="without a zone"):
        operator.set(created_at=moment.replace(tzinfo=None))


@pytest.mark.parametrize("each_database", ["sqlite"])
def test_only_a_transaction_that_asks_for_it_skips_the_wait_for_the_disk(monkeypatch):
    monkeypatch.undo()  # The tests themselves wait for no disk.
    levels = []
    for durable in (False, True):
        with transaction(durable=durable):
            levels.append(db.session.connection().exec_driver_sql("PRAGMA synchronous").scalar())
    assert levels == [1, 2]  # NORMAL, and FULL.
