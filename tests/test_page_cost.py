"""What the main pages ask of SQLite does not grow with the history."""

from bench.pages import PAGES, reading


def test_a_page_costs_no_more_on_a_longer_history(monkeypatch):
    # With few people and low caps, a short history already fills every list.
    monkeypatch.setattr("bench.years.PEOPLE", 5)
    monkeypatch.setattr("app.console.sources.EXAMINED", 50)
    monkeypatch.setattr("app.knowledge.routes.LISTED", 5)
    with reading(450) as short, reading(1350) as long:
        efforts = {page: (short.effort(page), long.effort(page)) for page in PAGES}
    grown = {
        page: (before, after)
        for page, (before, after) in efforts.items()
        if after.queries != before.queries or after.steps > before.steps * 1.5 + 1000
    }
    assert grown == {}
