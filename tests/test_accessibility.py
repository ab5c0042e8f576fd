import pytest

from tests.serving import ROOT
from tests.working import drain

AXE = ROOT / "node_modules/axe-core/axe.min.js"
PAGES = "/inbox /calendar /tasks /supervisor /supervisor/graph /console /settings"
SERIOUS = """async (theme) => {
  document.documentElement.dataset.bsTheme = theme;
  document.getAnimations().forEach((transition) => transition.finish());
  const only = theme === "dark" ? { runOnly: ["color-contrast"] } : {};
  const { violations } = await axe.run({ resultTypes: ["violations"], ...only });
  return violations
    .filter((rule) => ["serious", "critical"].includes(rule.impact))
    .flatMap((rule) => rule.nodes.map((node) => `${theme} ${rule.id} ${node.html}`));
}"""


def test_axe_finds_nothing_serious_in_the_sample_in_light_or_dark(owner, visit):
    if not AXE.exists():
        pytest.skip("This needs axe-core, which ./run test fetches with npm")
    owner.pages.post("/demo")
    drain()
    page = visit(owner, "/inbox", reduced_motion="reduce")
    page.add_init_script(path=AXE)
    card = page.locator("main a[href^='/assistant/']").last.get_attribute("href")

    found = []
    for path in [card, *PAGES.split()]:
        assert page.goto(path).ok
        found += [(path, f) for theme in ("light", "dark") for f in page.evaluate(SERIOUS, theme)]
    assert found == []
