"""Look at pages in one headless Chromium, through its DevTools protocol."""

import atexit
import functools
import json
import os
import shutil
import subprocess
import tempfile

import pytest

LAPTOP, PHONE = 1280, 390
# A4 within the pages' margins.
PAPER = 680

_KEYS = {"Tab": 9, "Enter": 13}
_SHIFT = 8
_HELPERS = "const page = document, all = selector => [...page.querySelectorAll(selector)];"
_PAINTED = "await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));"


class Browser:
    def __init__(self):
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        command = [
            # Chromium takes commands on descriptor 3 and answers on 4.
            *("sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"),
            "chromium",
            "--headless",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--no-first-run",
            "--remote-debugging-pipe",
            f"--user-data-dir={self._profile.name}",
        ]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._sent, self._unread, self._events, self._tab = 0, b"", set(), {}
        target = self.call("Target.createTarget", url="about:blank")
        self._tab = self.call("Target.attachToTarget", **target, flatten=True)
        self.call("Page.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self):
        self._process.communicate(timeout=60)
        self._profile.cleanup()

    def call(self, method, **params):
        self._sent += 1
        message = {"id": self._sent, "method": method, "params": params, **self._tab}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while (answer := self._read()).get("id") != self._sent:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def open(self, path, width=LAPTOP):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.call("Emulation.setEmulatedMedia", media="print" if width == PAPER else "screen")
        self._load("Page.navigate", url=path.as_uri())
        return self

    def leave_and_return(self):
        history = self.call("Page.getNavigationHistory")
        self._load("Page.navigate", url="about:blank")
        self._load(
            "Page.navigateToHistoryEntry", entryId=history["entries"][history["currentIndex"]]["id"]
        )

    def evaluate(self, script):
        """What a function body returns. It has the `page`'s document, and `all(selector)`."""
        expression = f"(async () => {{ {_HELPERS} {_PAINTED} {script} }})()"
        answer = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, answer["exceptionDetails"]
        return answer["result"].get("value")

    def press(self, key, shift=False):
        event = {"key": key, "windowsVirtualKeyCode": _KEYS[key], "modifiers": _SHIFT * shift}
        self.call("Input.dispatchKeyEvent", type="keyDown", text="\r" * (key == "Enter"), **event)
        self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def is_too_wide(self):
        return self.evaluate(
            "const root = all('html')[0]; return root.scrollWidth > root.clientWidth"
        )

    def _load(self, method, **params):
        self.evaluate("")
        self._events.clear()
        self.call(method, **params)
        while "Page.frameStoppedLoading" not in self._events:
            self._read()

    def _read(self):
        while b"\0" not in self._unread:
            chunk = self._process.stdout.read1()
            assert chunk, "Chromium has stopped"
            self._unread += chunk
        text, _, self._unread = self._unread.partition(b"\0")
        message = json.loads(text)
        self._events.add(message.get("method"))
        return message


@functools.cache
def _started():
    browser = Browser()
    atexit.register(browser.close)
    return browser


def visit(page, width=LAPTOP):
    """The browser, showing a page. At the width of PAPER, the page is laid out for print."""
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    return _started().open(page, width)


def evaluate(page, script):
    return visit(page).evaluate(script)
