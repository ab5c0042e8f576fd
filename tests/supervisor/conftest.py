import pytest

from tests.supervisor.reviewing import marked


@pytest.fixture
def reader(model, owner):
    """A connected model that finds what a test marks."""
    model.connect(owner)
    model.otherwise = marked
    return model
