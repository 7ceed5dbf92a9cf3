"""`proactive encoder`"""

from collections.abc import Iterator
from pathlib import Path

import click
from tqdm import tqdm

from proactive_admin.settings_file import save_settings
from proactive_admin.supervisor import states
from proactive_agent.api import need
from proactive_cli.gym.options import data_option, require_train_extra
from proactive_cli.options import config_option
from proactive_memory.api import Models, Recall, Store, folder_of
from proactive_reward.api import scorer
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home
from proactive_runtime.logs import configure_logs
from proactive_runtime.settings import Settings, load_settings
from proactive_toolkit.classifier import Classifier, Role, personal_model
from proactive_toolkit.classifier.loading import OtherEncoder, default_classifier
from proactive_toolkit.encoder import Encoder, load_encoder
from proactive_toolkit.encoder_making import MULTILINGUAL, encoder_folder, is_multilingual

_SHIPPED: dict[Role, Path] = {"need": need.SHIPPED, "accept": scorer.SHIPPED}


@click.command("encoder")
@click.argument("model")
@data_option
@config_option
def command(model: str, data: Path | None) -> None:
    """Switch the small model that matches texts by meaning, and index memory again.

    MODEL is `multilingual`, `default` (English), a name on Hugging Face, or a folder. For any but
    the first two the classifiers are fitted here, which needs the `train` extra and
    `proactive gym data`.
    """
    home = Home.find()
    before = load_settings(home)
    configure_logs("error")
    name = MULTILINGUAL if model == "multilingual" else model
    folder = None if model == "default" else encoder_folder(name)
    section = before.encoder.model_copy(update={"folder": folder})
    trying = before.model_copy(update={"encoder": section})
    encoder = load_encoder(trying)
    multilingual = is_multilingual(encoder)
    reads = "many languages" if multilingual else "English alone, as far as a trial shows"
    click.echo(f"The encoder in {encoder.folder} gives {encoder.width} numbers, and reads {reads}.")
    _fit_classifiers(encoder, trying, data)
    chosen = {
        "encoder.folder": folder and str(folder),
        "encoder.multilingual": multilingual or None,
    }
    unsuited = list(_unsuited(encoder, before, home, switching=folder != before.encoder.folder))
    save_settings(home, chosen | dict.fromkeys(unsuited))
    settings = load_settings(home)
    if settings.encoder.folder != folder:
        raise ProactiveError("PROACTIVE_ENCODER__FOLDER outranks the settings file. Unset it.")
    click.echo(f"Saved in {home.config_file}.")
    if any(process["name"] == "memory" for process in states(home)):
        click.echo("Restart Proactive to take it up. Memory then indexes again by itself.")
    else:
        _index(settings, home)


def _fit_classifiers(encoder: Encoder, settings: Settings, data: Path | None) -> None:
    lacking: dict[Role, Path] = {}
    for role, shipped in _SHIPPED.items():
        try:
            click.echo(f"{role}: {default_classifier(role, encoder, shipped).path} suits it")
        except OtherEncoder:
            lacking[role] = encoder.folder / f"{role}.onnx"
    if not lacking:
        return
    require_train_extra()
    from proactive_gym.datasets.reward_rows import moments_of, read_official
    from proactive_gym.datasets.sources import data_folder
    from proactive_gym.training.train import write_models

    train, test = read_official(data_folder(data, "proactivebench"))
    for path in lacking.values():
        if path.exists():
            click.echo(f"Another encoder's is now {path.replace(path.with_suffix('.old.onnx'))}")
    for line in write_models(moments_of([*train, *test]), settings, lacking):
        click.echo(line)


def _unsuited(
    encoder: Encoder, settings: Settings, home: Home, *, switching: bool
) -> Iterator[str]:
    """The settings that name another encoder's classifiers. No file is touched."""

    def suits(path: Path, role: Role) -> bool:
        try:
            return not (Classifier(path, role, encoder).is_unvouched and switching)
        except ProactiveError:
            return False

    named: dict[str, tuple[Path | None, Role]] = {
        "classifiers.need": (settings.classifiers.need, "need"),
        "classifiers.accept": (settings.classifiers.accept, "accept"),
        "reward.shadow": (settings.reward.shadow, "accept"),
    }
    for setting, (path, role) in named.items():
        if path and not suits(path, role):
            click.echo(f"{setting} is unset, as {path} does not suit this encoder.")
            yield setting
    for role in _SHIPPED:
        if (path := personal_model(home, role)).exists() and not suits(path, role):
            click.echo(f"Your own {path} is another encoder's. `proactive gym train` fits anew.")


def _index(settings: Settings, home: Home) -> None:
    store = Store(folder_of(home, settings.user))
    if not store.path.exists():
        return
    recall, passages = Recall(store, Models(settings)), 0
    with tqdm(desc="Indexing", unit=" passages", leave=False, disable=None) as bar:
        while done := recall.catch_up():
            passages += done
            bar.update(done)
    click.echo(f"Memory: passages indexed again: {passages:,}.")
