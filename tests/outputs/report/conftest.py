import pytest

from tests.cli.running import termex_fixture
from tests.outputs.report.browsers import Chromium, running_firefox

__all__ = ["termex_fixture"]


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def any_browser(request, tmp_path_factory):
    if request.param == "chromium":
        driver = request.getfixturevalue("browser")
        yield Chromium(driver)
        driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})  # Other tests share it.
        return
    with running_firefox(tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox
