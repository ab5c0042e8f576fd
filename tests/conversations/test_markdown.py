import pytest

from app.core import markdown


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**注意：**明天", "<strong>注意：</strong>明天"),
        ("先交**“报告”**再**开会**", "先交<strong>“报告”</strong>再<strong>开会</strong>"),
        ("**bold** and *slanted*", "<strong>bold</strong> and <em>slanted</em>"),
        ("Moved a_b*c before x*y_z", "Moved a_b*c before x*y_z"),
        ("已添加“*草稿*”和“__init__”", "已添加“*草稿*”和“__init__”"),
        ("one\ntwo", "one<br>\ntwo"),
        ("<b>plain</b>", "&lt;b&gt;plain&lt;/b&gt;"),
    ],
)
def test_text_comes_out_as_its_writer_meant(text, html):
    assert markdown.render(text).strip() == f"<p>{html}</p>"


def test_nothing_is_loaded_or_run_and_no_inline_style_is_left():
    html = markdown.render("![a](/logo.svg) [b](javascript:void(0))\n\n| c |\n|--:|\n| d |")
    assert "<table>" in html
    assert not any(part in html for part in ("<img", 'href="javascript', "style="))
