"""Drive Chromium and Firefox alike. Mozilla's Marionette client needs no geckodriver."""

import base64
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from selenium.webdriver import ActionChains


class Chromium:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def open(self, page):
        self.driver.get(page.as_uri())

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def save_into(self, folder):
        where = {"behavior": "allow", "downloadPath": str(folder)}
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior", where)

    def picture(self):
        return self.driver.get_screenshot_as_png()

    def print(self):
        return base64.b64decode(self.driver.print_page())


class Firefox:
    def __init__(self, client):
        self.client, self.run = client, client.execute_script

    def open(self, page):
        self.client.navigate(page.as_uri())

    def press(self, *keys):
        self.client.actions.sequence("key", "keyboard").send_keys("".join(keys)).perform()

    def resize(self, width, height):
        """A window cannot be as narrow as a phone, so this sizes the tab's view in it."""
        self.client.set_window_rect(width=1400, height=1100)
        script = """const style = gBrowser.selectedBrowser.style;
            style.minWidth = style.maxWidth = `${arguments[0]}px`;
            style.minHeight = style.maxHeight = `${arguments[1]}px`;"""
        with self.client.using_context("chrome"):
            self.client.execute_script(script, (width, height))

    def save_into(self, folder):
        settings = {"folderList": 2, "dir": str(folder), "alwaysOpenPanel": False}
        self.client.set_prefs({f"browser.download.{name}": v for name, v in settings.items()})

    def picture(self):
        return self.client.screenshot(format="binary", full=False)

    def print(self):
        return base64.b64decode(self.client._send_message("WebDriver:Print", {}, key="value"))


@contextmanager
def running_firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not on the PATH")
    from marionette_driver.marionette import Marionette

    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    # The last two keep it off the network.
    settings = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 0}
    lines = (f'user_pref("{name}", {str(value).lower()});\n' for name, value in settings.items())
    (profile / "user.js").write_text("".join(lines))
    flags = ["--headless", "--marionette", "--remote-allow-system-access", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([program, *flags], **quiet) as process:
        try:
            client = Marionette(port=port)
            client.start_session(timeout=120)
            yield Firefox(client)
            client.delete_session()
        finally:
            process.terminate()
