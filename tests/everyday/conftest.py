import pytest

from tests.everyday.calling import Caller


@pytest.fixture
def call(home):
    return Caller(home)
