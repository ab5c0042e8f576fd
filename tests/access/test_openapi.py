"""Requests generated from the OpenAPI document, valid and not, never end in a 500.

They go over WSGI as an admin who is not the operator, and `world` leaves no network to dial.
"""

import contextvars

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis import GenerationMode

from app.accounts.models import Role
from app.assistant import api as chat_api
from app.supervisor import settings as supervisor_settings
from tests.access.routes import ids_for
from tests.access.world import EXAMPLES


@pytest.mark.slow
@pytest.mark.usefixtures("each_database")
def test_no_generated_request_is_a_server_error(app, world, owner, monkeypatch):
    monkeypatch.setattr(chat_api, "WAIT_SECONDS", 0)
    owner.set(role=Role.ADMIN)
    headers = {"Authorization": f"Bearer {owner.token}"}
    schema = schemathesis.openapi.from_wsgi("/api/openapi.json", app)
    operations = [found.ok() for found in schema.get_all_operations()]
    faults, answered = {}, set()

    def send(case, ids):
        for values in (case.path_parameters, case.query, case.body):
            if isinstance(values, dict):
                values.update({name: ids[name] for name in values if name in ids.keys() - {"name"}})
        try:
            status = contextvars.Context().run(case.call, headers=headers).status_code
        except Exception as error:  # noqa: BLE001 (all are reported together)
            faults[case.operation.label] = f"{error!r:.300} {case.query} {case.body!r:.500}"
        else:
            assert status < 500, case
            if status < 300:
                answered.add(case.operation.label)

    def exercise(operation, mode):
        ids = ids_for(operation.definition.raw["tags"][0] + "_api", world)

        @settings(max_examples=EXAMPLES, phases=[Phase.generate])
        @given(operation.as_strategy(generation_mode=mode))
        def each(case):
            send(case, ids)

        each()

    for operation in sorted(operations, key=lambda operation: operation.method == "delete"):
        supervisor_settings.switch(owner.actor, on=True)
        exercise(operation, GenerationMode.POSITIVE)
        if operation.body or operation.query:
            exercise(operation, GenerationMode.NEGATIVE)

    assert not faults, "\n".join(f"{label}: {fault}" for label, fault in faults.items())
    assert len(answered) > len(operations) / 2
