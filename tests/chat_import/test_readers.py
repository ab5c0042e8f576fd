from app.accounts import projects


def test_the_preview_says_who_will_be_able_to_read_the_chat(owner):
    def preview(project_id):
        form = {"text": "Mei 2026-03-02 14:30 We launch on Friday", "project_id": project_id}
        return owner.pages.post("/assistant/import", data=form).text

    assert "Everyone in “Shop” will" in preview(projects.create(owner.actor, "Shop").id)
    assert "Only you will" in preview("")
