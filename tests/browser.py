"""Look at a page in headless Chromium."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

# The page stands unchanged in a frame, because its own policy may forbid scripts.
_FRAME = """<!doctype html><meta charset="utf-8">
<iframe src="{name}" width="900" height="2000"></iframe><pre id="result"></pre>
<script>
onload = () => {{
  const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
  result.textContent = JSON.stringify((() => {{ {script} }})());
}};
</script>"""


def evaluate(page, script):
    """What a function body returns. It has the `page`'s document, and `all(selector)`."""
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    frame = page.with_name("frame.html")
    frame.write_text(_FRAME.format(name=page.name, script=script), encoding="utf-8")
    command = [
        "chromium",
        "--headless",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--no-first-run",
        "--allow-file-access-from-files",
        f"--user-data-dir={page.with_name('chromium')}",
        "--dump-dom",
        frame.as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120)
    return json.loads(html.unescape(re.search(r'id="result">(.*?)</pre>', dom.stdout, re.S)[1]))
