"""Headless Chromium, for the page's tests, its benchmark and its picture in the docs."""

from pathlib import Path
from typing import Any

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver


def start_chromium(script: Path | None = None) -> Any:
    """`script` runs before each page does. Debian's Selenium has too few annotations to be worth its type."""
    options: Any = Options()
    # Chromium's sandbox does not start as root, which containers run as.
    for argument in ["--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--hide-scrollbars"]:
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    driver = WebDriver(service=Service("/usr/bin/chromedriver"), options=options)
    if script:
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script.read_text()})
    return driver


def emulate(
    driver: Any, size: tuple[int, int], scale: float = 1, reduces_motion: bool = False, scheme: str = "light"
) -> None:
    metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": scale, "mobile": False}
    features = [
        {"name": "prefers-reduced-motion", "value": "reduce" if reduces_motion else "no-preference"},
        {"name": "prefers-color-scheme", "value": scheme},
    ]
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
