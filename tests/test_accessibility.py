from io import BytesIO

import pytest

from app.accounts import projects
from app.knowledge import entries
from tests.serving import ROOT
from tests.working import drain

AXE = ROOT / "node_modules/axe-core/axe.min.js"
PAGES = """
    /today /inbox /calendar /calendar?month=2026-03-01 /tasks /supervisor /supervisor/graph /console
"""
SETTINGS = "day preferences notifications digest projects tokens tools models feishu workspace"
WIDE = f"|a|b|\n|-|-|\n|{'x' * 300}|y|\n\n    {'x' * 300}"
CALENDAR = (
    b"BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nDTSTART:20200302T010000Z\nEND:VEVENT\nEND:VCALENDAR"
)
SERIOUS = """async (theme) => {
  document.documentElement.dataset.bsTheme = theme;
  document.getAnimations().forEach((transition) => transition.finish());
  const only = theme === "dark" ? { runOnly: ["color-contrast"] } : {};
  const { violations } = await axe.run({ resultTypes: ["violations"], ...only });
  return violations
    .filter(({ id, impact }) => /serious|critical/.test(impact) || id === "page-has-heading-one")
    .flatMap((rule) => rule.nodes.map((node) => `${theme} ${rule.id} ${node.html}`));
}"""


def test_axe_finds_nothing_serious_in_light_or_dark(operator, visit):
    if not AXE.exists():
        pytest.skip("This needs axe-core, which ./run test fetches with npm")
    project = projects.create(operator.actor, "Site")
    entry = entries.add(operator.actor, entries.NewEntry(title="Wide", body=WIDE))
    operator.api.post("/schedule/import", data={"file": (BytesIO(CALENDAR), "old.ics")})
    drain()
    page = visit(operator, "/inbox", reduced_motion="reduce")
    page.add_init_script(path=AXE)
    found = []

    def check(*paths):
        for path in paths:
            assert page.goto(path).ok
            for theme in ("light", "dark"):
                found.extend((path, fault) for fault in page.evaluate(SERIOUS, theme))

    check("/settings", *(f"/settings/{name}" for name in SETTINGS.split()))
    check("/settings/installation", "/settings/models/new", f"/settings/projects/{project.id}")
    check("/jobs", "/calendar", "/calendar/import", f"/knowledge/{entry.id}")

    token = page.get_attribute("meta[name=csrf-token]", "content")
    assert page.request.post("/demo", form={"csrf_token": token}).ok
    drain()
    page.goto("/inbox")
    check(page.locator("main a[href^='/assistant/']").last.get_attribute("href"), *PAGES.split())
    assert found == []
