from tests.promises.contract import contract
from tests.promises.examples import RELEASES


def test_every_released_command_flag_setting_and_field_is_still_there():
    released = {
        line for each in RELEASES for line in (each / "contract.txt").read_text().splitlines()
    }
    assert {"proactive up --demo", "setting model.base_url", "part Offer title"} <= released
    assert sorted(released - set(contract())) == []
