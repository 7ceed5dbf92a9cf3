"""LoRA with TRL and PEFT: supervised on chats, DPO on preference pairs."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from huggingface_hub import snapshot_download
from peft import LoraConfig
from transformers import AutoModelForCausalLM, PreTrainedTokenizerFast, set_seed
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer

from proactive_gym.export.lessons import Chat, Lesson
from proactive_gym.finetune.recipe import Recipe
from proactive_runtime.errors import ProactiveError

CHAT_RATE = 5e-4
PREFERENCE_RATE = 2e-5

_TOKENIZER_FILES = ("tokenizer.json", "tokenizer_config.json", "chat_template.jinja")
_PROJECTIONS = [f"{name}_proj" for name in ("q", "k", "v", "o", "gate", "up", "down")]

Row = dict[str, list[dict[str, str]]]


@dataclass(frozen=True)
class Outcome:
    learned: int
    too_long: int
    losses: list[float]
    """One for each update."""


def tune(lessons: Sequence[Lesson], recipe: Recipe, out: Path) -> Outcome:
    """Leaves in `out` the base model with the adapter merged in, and the adapter by itself."""
    set_seed(recipe.seed)
    base, tokenizer, model = _load(recipe)
    rows = [row for row in map(_row, lessons) if _length(row, tokenizer) <= recipe.max_tokens]
    if not rows:
        raise ProactiveError(
            f"Every example is over {recipe.max_tokens} tokens. Raise --max-tokens."
        )
    supervised = isinstance(lessons[0], Chat)
    trainer_class, config_class, rate = (
        (SFTTrainer, SFTConfig, CHAT_RATE)
        if supervised
        else (DPOTrainer, DPOConfig, PREFERENCE_RATE)
    )
    with tempfile.TemporaryDirectory(prefix="proactive-finetune-") as scratch:
        trainer = trainer_class(
            model=model,
            args=config_class(scratch, learning_rate=recipe.rate or rate, **_arguments(recipe)),
            train_dataset=Dataset.from_list(rows),
            processing_class=tokenizer,
            peft_config=_adapter(recipe, model.config.num_hidden_layers),
        )
        trainer.train()
    trainer.model.save_pretrained(out / "adapter")
    trainer.model.merge_and_unload().save_pretrained(out)
    # Copied, since saving may rewrite the rules by which the GGUF converter knows a tokenizer.
    for name in _TOKENIZER_FILES:
        if (base / name).exists():
            shutil.copyfile(base / name, out / name)
    losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
    return Outcome(len(rows), len(lessons) - len(rows), losses)


def _load(recipe: Recipe) -> tuple[Path, Any, Any]:
    folder = Path(recipe.base).expanduser()
    try:
        if not folder.is_dir():
            wanted = ["config.json", "model*.safetensors*", *_TOKENIZER_FILES]
            folder = Path(snapshot_download(recipe.base, allow_patterns=wanted))
        tokenizer = PreTrainedTokenizerFast.from_pretrained(folder)
        dtype = torch.bfloat16 if _has_bfloat16(recipe) else torch.float32
        model = AutoModelForCausalLM.from_pretrained(folder, dtype=dtype)
    except Exception as error:  # the hub's, its HTTP client's, the disk's or the loader's
        cause = str(error).strip().partition("\n")[0]
        raise ProactiveError(
            f"Cannot load {recipe.base}: {cause}\n"
            "--base takes OWNER/NAME on Hugging Face, or a folder, with safetensors weights."
        ) from None
    if not tokenizer.chat_template:
        raise ProactiveError(
            f"{recipe.base} has no chat template. Name an instruction-tuned model."
        )
    return folder, tokenizer, model


def _has_bfloat16(recipe: Recipe) -> bool:
    return not recipe.cpu and torch.cuda.is_available() and torch.cuda.is_bf16_supported()


def _row(lesson: Lesson) -> Row:
    """TRL puts the loss on a completion alone."""
    if isinstance(lesson, Chat):
        *prompt, reply = lesson.model_dump()["messages"]
        return {"prompt": prompt, "completion": [reply]}
    return lesson.model_dump()


def _length(row: Row, tokenizer: Any) -> int:
    """An example is left out, never cut: cutting would take the reply."""
    return max(
        len(tokenizer.apply_chat_template(row["prompt"] + reply, return_dict=False))
        for name, reply in row.items()
        if name != "prompt"
    )


def _adapter(recipe: Recipe, depth: int) -> LoraConfig:
    return LoraConfig(
        task_type="CAUSAL_LM",
        r=recipe.rank,
        lora_alpha=2 * recipe.rank,
        target_modules=_PROJECTIONS,
        layers_to_transform=list(range(depth))[-(recipe.layers or depth) :],
    )


def _arguments(recipe: Recipe) -> dict[str, Any]:
    return {
        "num_train_epochs": recipe.epochs,
        "max_steps": recipe.steps or -1,
        # One example at a time needs no padding, and little memory.
        "per_device_train_batch_size": 1,
        "gradient_accumulation_steps": recipe.batch,
        "activation_checkpointing": False,
        "max_length": recipe.max_tokens,
        "use_cpu": recipe.cpu or not torch.accelerator.is_available(),
        "bf16": _has_bfloat16(recipe),
        "seed": recipe.seed,
        "logging_steps": 1,
        "save_strategy": "no",
        "report_to": "none",
    }
