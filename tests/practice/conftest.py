import pytest

from tests.harness.browser import find_chromium


@pytest.fixture
def chromium():
    if not find_chromium():
        pytest.skip("needs the program chromium")
