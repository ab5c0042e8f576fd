"""The wheel, the pins and wsgi.py."""

import subprocess
import sys
import zipfile
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.serving import ROOT, Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    if not (ROOT / "node_modules").is_dir():
        pytest.skip("Building a wheel needs the npm packages, which ./run fetches")
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


def files(folder, pattern="**/*"):
    found = (path for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder) for path in found if "__pycache__" not in path.parts}


def pins(*names):
    lines = (line for name in names for line in (ROOT / name).read_text().splitlines())
    found = (Requirement(line) for line in lines if line and not line.startswith("#"))
    return {canonicalize_name(pin.name): pin for pin in found if applies(pin)}


def applies(requirement):
    return not requirement.marker or requirement.marker.evaluate({"extra": ""})


def test_the_wheel_carries_what_the_app_reads(unpacked):
    app = unpacked / "app"
    assert files(app / "templates") == files(ROOT / "templates")
    assert files(app / "migrations") == files(ROOT / "migrations")
    assert files(app, "*/zh.po") == files(ROOT / "app", "*/zh.po")
    own_static = {path for path in files(ROOT / "static") if path.parts[0] != "vendor"}
    assert own_static < files(app / "static")
    assert len(files(app / "static/vendor/icons")) < 500


def test_the_wheel_serves_a_page_and_its_assets_without_the_checkout(unpacked, tmp_path):
    script = """
import re, app.factory, app.core.storage.schema
assert app.__file__.startswith(sys.path[0])
site = app.factory.create_app()
with site.app_context():
    app.core.storage.schema.migrate()
client = site.test_client()
page = client.get("/", follow_redirects=True).text
for path in re.findall('"(/static/[^"]+)"', page):
    print(path, client.get(path).status_code)
"""
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(unpacked)!r}){script}"]
    assets = subprocess.check_output(command, cwd=tmp_path, env=Server(tmp_path).env, text=True)

    assert "htmx.min.js" in assets
    assert "tabler.min.css" in assets
    assert all(line.endswith(" 200") for line in assets.splitlines())


@pytest.mark.parametrize(
    "names", [["requirements.txt"], ["requirements.txt", "requirements-dev.txt"]], ids=len
)
def test_the_pins_are_exact_and_complete(names):
    pinned = pins(*names)
    for name, pin in pinned.items():
        assert str(pin.specifier) == f"=={metadata.version(name)}"
        for need in map(Requirement, metadata.requires(name) or []):
            # What only some platforms need cannot be checked from one of them.
            assert need.marker or canonicalize_name(need.name) in pinned


def test_the_npm_lock_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()


def test_wsgi_migrates_and_works_beside_a_worker(tmp_path):
    script = "import wsgi; print(wsgi.application.test_client().get('/healthz').status_code)"
    worker = Server(tmp_path, mode="worker")

    def health():
        return int(
            subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=worker.env)
        )

    assert health() == 503
    assert (tmp_path / "canmou.db").stat().st_size > 0
    with worker:
        assert health() == 200
