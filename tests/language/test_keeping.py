import pytest

from app.language import phrases


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("入库", ""),
        ("好的，把这个结论存到知识库吧", ""),
        ("把上面的回答整理入库。", ""),
        ("入库：周五不发布", "周五不发布"),
        ("把「周五不发布」存到知识库", "周五不发布"),
        ("把发布要两人复核记到知识库里", "发布要两人复核"),
        ("补充到知识库的「部署」：先备份", "先备份"),
        ("把这条加到知识库的部署条目里", ""),
        ("Please save this to the knowledge base.", ""),
        ("save to knowledge: never ship on Friday", "never ship on Friday"),
        ('add that to the knowledge entry "Deploys"', ""),
    ],
)
def test_a_request_names_its_words(text, words):
    assert phrases.words_to_keep(text) == words


@pytest.mark.parametrize(
    "text",
    [
        "不要入库",
        "这个先别存到知识库",
        "入库了吗",
        "入库？",
        "要不要存到知识库",
        "把这个存到知识库吗",
        "存到知识库有什么用",
        "存到知识库的东西在哪",
        "存到知识库了",
        "把这批货入库",
        "明天三点提醒我入库",
        "don't save this to the knowledge base",
        "should we save this to the knowledge base?",
        "I saved this to the knowledge base",
        "save nothing to the knowledge base",
    ],
)
def test_a_negation_a_question_or_a_report_asks_for_nothing(text):
    assert phrases.words_to_keep(text) is None
