"""Opening an ONNX classifier, holding it to the contract, and following its file."""

import contextlib
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import structlog

from proactive_runtime.errors import NeedsRestart, ProactiveError, UnloadableLibrary
from proactive_runtime.home import Home
from proactive_toolkit.classifier import contract
from proactive_toolkit.classifier.contract import Role
from proactive_toolkit.classifier.features import Features, describe
from proactive_toolkit.encoder import Encoder, Floats
from proactive_toolkit.encoder_files import MADE_MARK
from proactive_toolkit.encoder_identity import SHIPPED_IDENTITY
from proactive_toolkit.inference import open_session

log = structlog.get_logger()

_SHIPPED_IN_0_1_0 = (
    "0c064e70053f658c4cf4fe5113d4920830b8f8770f26c70063cbf02d15c9c266",
    "9675ebc3a8a1aec897605a55f1d54eab05f70d8376deb6ed6bbdd6e194ea98ee",
)


class OtherEncoder(ProactiveError):
    """A classifier was fitted on the vectors of another encoder than the one in use."""


class Classifier:
    """One ONNX file, tried on two rows before anything relies on it."""

    def __init__(self, path: Path, role: Role, encoder: Encoder) -> None:
        self.path = path
        self.role = role
        try:
            self._session, content = self._open()
        except OSError as error:
            raise self._refusal(error.strerror) from None
        except UnloadableLibrary:
            raise
        except Exception as error:  # onnxruntime's errors share no base class
            raise self._refusal(f"it does not load as an ONNX model ({error})") from None
        self._metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        self._inputs = [found.name for found in self._session.get_inputs()]
        self._outputs = [found.name for found in self._session.get_outputs()]
        self._signals = self._listed(contract.SIGNALS_KEY)
        self.trained_on = frozenset(self._listed(contract.TRAINED_ON_KEY))
        """Fingerprints of the moments that it was fitted on, if it says."""
        self.is_unvouched = self._check_encoder(encoder, content)
        """It records no encoder, and runs on the person's word that it was fitted on theirs."""
        self._check(describe(encoder, [], "Nothing" if role == "accept" else None))

    def probability(self, rows: Sequence[Features]) -> Floats:
        return self._run(contract.PROBABILITY_OUTPUT, rows)

    def familiarity(self, rows: Sequence[Features]) -> Floats:
        """How like its training data the rows are. A model that does not say is trusted."""
        if contract.FAMILIARITY_OUTPUT not in self._outputs:
            return np.ones(len(rows), dtype=np.float32)
        return self._run(contract.FAMILIARITY_OUTPUT, rows)

    def _open(self) -> tuple[Any, bytes]:
        if self.path.stat().st_size > contract.MAX_BYTES:
            raise ValueError(f"it is over the limit of {contract.MAX_BYTES // 2**20} MiB")
        content = self.path.read_bytes()
        return open_session(content), content

    def _listed(self, key: str) -> list[str]:
        return self._metadata.get(key, "").replace(",", " ").split()

    def _check_encoder(self, encoder: Encoder, content: bytes) -> bool:
        recorded = self._metadata.get(contract.ENCODER_KEY)
        if encoder.made(recorded or SHIPPED_IDENTITY):
            return False
        # 0.1.0 let people fit classifiers on an encoder in a folder of theirs, and recorded none.
        is_ours = hashlib.sha256(content).hexdigest() in _SHIPPED_IN_0_1_0
        if not (recorded or is_ours or (encoder.folder / MADE_MARK).exists()):
            log.warning("the classifier does not record its encoder", path=str(self.path))
            return True
        model = "default" if encoder.made(SHIPPED_IDENTITY) else encoder.folder
        raise OtherEncoder(
            f"Cannot use {self.path} as the {self.role} classifier: it was fitted on another "
            f"encoder than the one in {encoder.folder}. Run `proactive encoder {model}` "
            "for classifiers that suit this one, or set encoder.folder to the one it was fitted on."
        )

    def _check(self, sample: Features) -> None:
        for key, wanted in (contract.VERSION_KEY, contract.VERSION), (contract.ROLE_KEY, self.role):
            if (found := self._metadata.get(key)) != wanted:
                state = "missing" if found is None else repr(found)
                raise self._refusal(f"its metadata {key} is {state}, and must be {wanted!r}")
        for what, asked, offered in (
            ("input", self._inputs, [*sample.vectors, contract.SIGNALS_INPUT]),
            ("signal", self._signals, sample.signals),
        ):
            if unknown := [name for name in asked if name not in offered]:
                known = ", ".join(offered)
                raise self._refusal(f"it asks for the {what} {unknown[0]!r}; there are {known}")
        if contract.PROBABILITY_OUTPUT not in self._outputs:
            raise self._refusal(f"it has no output named {contract.PROBABILITY_OUTPUT!r}")
        self.probability([sample, sample])
        self.familiarity([sample, sample])

    def _run(self, output: str, rows: Sequence[Features]) -> Floats:
        if not rows:
            return np.empty(0, dtype=np.float32)
        feed = {name: self._column(name, rows) for name in self._inputs}
        try:
            values = np.asarray(self._session.run([output], feed)[0], dtype=np.float32)
        except NeedsRestart:
            raise
        except Exception as error:
            raise self._refusal(f"it fails on our inputs ({error})") from None
        if values.size != len(rows) or not np.all((values >= 0) & (values <= 1)):
            raise self._refusal(f"its {output!r} is not one number from 0 to 1 for each row")
        return values.reshape(len(rows))

    def _column(self, name: str, rows: Sequence[Features]) -> Floats:
        if name == contract.SIGNALS_INPUT:
            values = [[row.signals[signal] for signal in self._signals] for row in rows]
            return np.array(values, dtype=np.float32)
        return np.array([row.vectors[name] for row in rows], dtype=np.float32)

    def _refusal(self, cause: str | None) -> ProactiveError:
        return ProactiveError(
            f"Cannot use {self.path} as the {self.role} classifier: {cause}. Name a file that "
            "keeps the contract in docs/formats.md, or drop this one to go back to ours."
        )


def personal_model(home: Home, role: Role) -> Path:
    """Where `proactive gym train` puts a model that did better."""
    return home.data / "models" / f"{role}.onnx"


def shipped_classifier(role: Role, encoder: Encoder, shipped: Path) -> Classifier:
    """`shipped`, or the one beside it that is fitted on the multilingual encoder."""
    try:
        return Classifier(shipped, role, encoder)
    except OtherEncoder:
        with contextlib.suppress(ProactiveError):
            return Classifier(shipped.with_suffix(".multilingual.onnx"), role, encoder)
        raise


def default_classifier(role: Role, encoder: Encoder, shipped: Path) -> Classifier:
    """The one in the encoder's folder, else ours."""
    if (beside := encoder.folder / f"{role}.onnx").is_file():
        return Classifier(beside, role, encoder)
    return shipped_classifier(role, encoder, shipped)


class ClassifierSource:
    """The file named in the settings, else the person's own, else the default, as it is now."""

    def __init__(
        self, role: Role, encoder: Encoder, home: Home, *, named: Path | None, shipped: Path
    ) -> None:
        self._role = role
        self._encoder = encoder
        self._named = named
        self._personal = personal_model(home, role)
        # A bad file in the settings is for the person to mend. A bad one of our making is not.
        self._seen = _stamp(named or shipped)
        self._classifier = Classifier(named, role, encoder) if named else self._first(shipped)
        self._default = self._classifier.path

    def _first(self, shipped: Path) -> Classifier:
        try:
            return default_classifier(self._role, self._encoder, shipped)
        except OtherEncoder:
            if not self._personal.exists():
                raise
            return Classifier(self._personal, self._role, self._encoder)

    def current(self) -> Classifier:
        """A replaced file is taken up; a bad one is reported once and the last good one stays."""
        path = self._path()
        if (stamp := _stamp(path)) != self._seen:
            self._seen = stamp
            try:
                self._classifier = Classifier(path, self._role, self._encoder)
            except ProactiveError as error:
                log.warning("keeping the previous classifier", cause=str(error))
            else:
                log.debug("took up a classifier", role=self._role, path=str(path))
        return self._classifier

    def _path(self) -> Path:
        return self._named or (self._personal if self._personal.exists() else self._default)


def _stamp(path: Path) -> tuple[object, ...]:
    try:
        stat = path.stat()
    except OSError:
        return (path,)
    return (path, stat.st_ino, stat.st_mtime_ns, stat.st_size)
