"""Keeping file and git tools within the folders that the person named, and away from secrets."""

import os
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from itertools import islice
from pathlib import Path, PurePath

from proactive_executor.tool import Context, ToolError
from proactive_runtime.settings import Settings

MAX_FOLDERS_SEARCHED = 5_000

_SECRET_FOLDERS = frozenset(
    """
    .git .ssh .gnupg .aws .azure .kube .docker .password-store .secrets secrets keyrings
    """.split()  # noqa: SIM905
)
_SECRET_FILES = """
    .env .env.* *.env .envrc .netrc _netrc .npmrc .pypirc .pgpass .my.cnf .htpasswd .s3cfg .boto
    .git-credentials .*_history id_rsa* id_dsa* id_ecdsa* id_ed25519* *.pem *.key *.p8 *.p12 *.pfx
    *.ppk *.jks *.keystore *.kdbx *.keychain* *.gpg *.ovpn *.tfstate* *.tfvars kubeconfig wallet.dat
    private.toml auth.json logins.json key4.db cookies cookies.* wp-config.php service?account*.json
""".split()  # noqa: SIM905
# `secrets.yaml` holds secrets; `secrets.py` and `tokenizer.json` are ordinary work.
_SECRET_DATA = re.compile(
    r"(.*[._ -])?(secrets?|credentials?|passwords?|tokens?|api[_-]?keys?)([._ -].*)?"
    r"\.(json|ya?ml|toml|ini|cfg|conf|txt|csv|xml|properties|enc)"
    r"|\.?(secrets?|credentials?|passwords?|token)"
)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY")
_NOT_SEARCHED = frozenset({"node_modules", "__pycache__", "venv", "site-packages"})


def is_secret(path: PurePath) -> bool:
    *folders, name = (part.lower() for part in path.parts or ("",))
    return (
        not _SECRET_FOLDERS.isdisjoint((*folders, name))
        or any(fnmatch(name, pattern) for pattern in _SECRET_FILES)
        or bool(_SECRET_DATA.fullmatch(name.removesuffix("~").removesuffix(".bak")))
    )


def holds_private_key(text: str) -> bool:
    return bool(_PRIVATE_KEY.search(text))


def missing_folders(settings: Settings) -> str | None:
    if any(folder.is_dir() for folder in settings.executor.folders):
        return None
    return "Name an existing folder that it may use in `executor.folders`."


class Folders:
    def __init__(self, context: Context) -> None:
        self._roots = [folder.resolve() for folder in context.settings.executor.folders]
        self._own = [context.home.data.resolve(), context.home.config_file.resolve()]

    def holds(self, path: Path) -> bool:
        return any(path.resolve().is_relative_to(root) for root in self._roots)

    def checked(self, path: Path) -> Path:
        """The real path, with links followed, if a tool may use it."""
        real = Path(os.path.realpath(path))
        if not self.holds(real):
            raise ToolError(f"{path} is outside the folders named in `executor.folders`.")
        if is_secret(real) or is_secret(PurePath(path.name)) or self._is_own(real):
            raise ToolError(f"{path.name} may hold secrets, so it is left alone.")
        return real

    def file(self, name: str) -> Path:
        """A file by its whole path, or by its last parts if only one file ends so."""
        return self._find(name, "file", Path.is_file)

    def project(self, name: str) -> Path:
        """A git repository by its whole path, or by its folder's name."""
        return self._find(name, "git repository", lambda path: (path / ".git").exists())

    def _is_own(self, path: Path) -> bool:
        """Our settings and data hold keys and tokens, unless a folder within them is named."""
        return any(
            path.is_relative_to(own)
            and not any(own in root.parents and path.is_relative_to(root) for root in self._roots)
            for own in self._own
        )

    def _find(self, name: str, noun: str, fits: Callable[[Path], bool]) -> Path:
        try:
            wanted = Path(name.strip()).expanduser()
            candidates = [self.checked(wanted)] if wanted.is_absolute() else self._ending(wanted)
            found = {path.resolve(): path for path in candidates if fits(path)}
        except (OSError, ValueError, RuntimeError) as error:
            raise ToolError(f"That is not a usable path: {error}") from None
        if not found:
            raise ToolError(f"There is no {noun} {name} in the folders of `executor.folders`.")
        if len(found) > 1:
            some = ", ".join(map(str, sorted(found.values())[:3]))
            raise ToolError(f"{name} could be any of {some}. Give the whole path.")
        return self.checked(*found.values())

    def _ending(self, tail: Path) -> Iterator[Path]:
        """Every place where a path could end so."""
        size = len(tail.parts)
        yield from (root for root in self._roots if root.parts[-size:] == tail.parts)
        for root in self._roots:
            for folder, children, _ in islice(os.walk(root), MAX_FOLDERS_SEARCHED):
                children[:] = sorted(
                    name for name in children if name[0] != "." and name not in _NOT_SEARCHED
                )
                if os.path.lexists(candidate := Path(folder, tail)):
                    yield candidate
