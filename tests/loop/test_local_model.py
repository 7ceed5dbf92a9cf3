import pytest

from proactive_schemas import Activity, Control, Decision


@pytest.mark.slow
async def test_up_serves_a_real_model_and_restarts_it(stack, needs):
    needs("llama-server")
    up = await stack("--without", "sensor", "--local-model", "HuggingFaceTB/SmolLM2-135M-Instruct")
    await up.kill("model")
    await up.bus.publish(Activity(source="web", text="Searched for “reverse a list in Python”"))
    await up.bus.publish(Control(action="now"))
    call = (await up.seen.wait(Decision, lambda decision: decision.call, timeout=200)).call
    assert call.model == "SmolLM2-135M-Instruct-Q8_0"
    assert call.completion_tokens > 0
    assert call.reply.startswith("{")
