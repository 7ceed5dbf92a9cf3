from tests.harness.browser import page  # noqa: F401
