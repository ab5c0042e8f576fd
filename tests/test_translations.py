import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from app.core.i18n import Reader, addressing, chinese, gettext, ngettext

ROOT = Path(__file__).parents[1]
SOURCES = {"python": "app/**/*.py", "jinja2.ext:babel_extract": "templates/**/*.html"}


@cache
def messages_in_use():
    found = {}
    for method, pattern in SOURCES.items():
        for path in sorted(ROOT.glob(pattern)):
            options = {"silent": "false", "newstyle_gettext": "true"}
            for _line, message, *_ in extract_from_file(method, path, options=options):
                text = message if isinstance(message, str) else message[0]
                found.setdefault(text, str(path.relative_to(ROOT)))
    return found


def test_every_message_has_chinese():
    missing = [f"{at}: {text}" for text, at in messages_in_use().items() if text not in chinese()]
    assert not missing, "\n".join(missing)


def test_no_message_is_hidden_from_babel():
    """It overlooks some calls inside f-strings, which then stay in English."""
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in ROOT.glob("app/**/*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    texts = (call.args[0] for call in calls if getattr(call.func, "id", "") == "_")
    literals = {text.value for text in texts if isinstance(text, ast.Constant)}
    assert literals - messages_in_use().keys() == set()


def test_every_translation_is_used():
    assert sorted(chinese().keys() - messages_in_use().keys()) == []


def test_a_message_is_translated_once():
    homes = defaultdict(list)
    for path in ROOT.glob("app/*/zh.po"):
        with path.open("rb") as file:
            for message in filter(lambda message: message.id, read_po(file)):
                homes[message.id].append(path.parent.name)
    assert {text: packages for text, packages in homes.items() if len(packages) > 1} == {}


def test_translations_keep_their_placeholders():
    def names(text):
        return set(re.findall(r"%\(\w+\)[sd]", text))

    assert [text for text, zh in chinese().items() if names(text) != names(zh)] == []


def test_the_reader_chooses_the_language():
    assert ngettext("%(num)d hour", "%(num)d hours", 2) == "2 hours"
    with addressing(Reader("zh")):
        assert ngettext("%(num)d hour", "%(num)d hours", 2) == "2 小时"
        assert gettext("Tasks") == "任务"
