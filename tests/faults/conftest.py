from tests.harness.desktop import desktop  # noqa: F401
