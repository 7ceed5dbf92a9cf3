import base64

import pytest

from proactive_executor.tool import ToolError
from tests.fakes.model import FakeModel

PNG = b"\x89PNG\r\n\x1a\n and so on"


@pytest.fixture
def model(call, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    (shared / "bird.png").write_bytes(PNG)
    (shared / "letter.png").write_text("Dear Ada")
    (tmp_path / "private.png").write_bytes(PNG)
    (shared / "link.png").symlink_to(tmp_path / "private.png")
    with FakeModel(default="A heron. ![](http://example.invalid/x)", key="sesame") as fake:
        call.tools = {"vision": {"base_url": fake.url, "api_key": "sesame"}}
        call.folders = [shared]
        yield fake


@pytest.mark.parametrize("name", ["bird.png", "current view", ""])
async def test_the_picture_and_question_reach_the_model(call, model, tmp_path, name):
    call.tools["vision"]["current_view"] = tmp_path / "private.png"
    output = await call("vllm", prompt="What bird?", image_path=name)
    image, question = model.chats[0]["messages"][0]["content"]
    assert image["image_url"]["url"] == f"data:image/png;base64,{base64.b64encode(PNG).decode()}"
    assert question == {"type": "text", "text": "What bird?"}
    assert output.text.startswith("A heron.")
    assert "![" not in output.text
    assert [sent.endpoint for sent in call.context.calls] == [model.url]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("../private.png", "outside the folders"),
        ("link.png", "outside the folders"),
        ("letter.png", "not a PNG"),
        ("absent.jpg", "no file"),
        ("current view", "current_view"),
    ],
)
async def test_nothing_else_is_sent(call, model, name, advice):
    with pytest.raises(ToolError, match=advice):
        await call("vllm", prompt="What bird?", image_path=name)
    assert model.requests == []


async def test_a_refusal_names_the_vision_setting(call, model):
    call.tools["vision"]["api_key"] = "wrong"
    with pytest.raises(ToolError, match=r"tools\.vision\.api_key"):
        await call("vllm", prompt="What bird?", image_path="bird.png")
