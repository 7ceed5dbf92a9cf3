import pytest

from tests.limits.capped import Capped


@pytest.fixture(scope="session")
def capped():
    capped = Capped("tests.limits.calls")
    yield capped
    capped.close()
