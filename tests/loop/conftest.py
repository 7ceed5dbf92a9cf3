from tests.harness.activitywatch import activitywatch  # noqa: F401
from tests.harness.desktop import desktop  # noqa: F401
