import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_is_whole_and_works_outside_the_checkout(pipeline, tmp_path):
    pipeline("fr_core_news_md")
    source, site = tmp_path / "source", tmp_path / "site"
    unshipped = shutil.ignore_patterns("__pycache__", ".spacy-vmwe.json")
    for name in ("spacy_vmwe", "assets"):
        shutil.copytree(ROOT / name, source / name, ignore=unshipped)
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", source]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = (source / "dist").glob("*.whl")
    assert wheel.stat().st_size < 40_000_000
    shutil.unpack_archive(wheel, site, "zip")

    def files(folder):
        return {path.relative_to(folder) for path in (folder / "spacy_vmwe").rglob("*")}

    assert files(site) == files(source)
    assert "CC-BY-NC-SA-4.0" in next(site.glob("*.dist-info/METADATA")).read_text("utf-8")
    result = subprocess.run(
        [sys.executable, "-m", "spacy_vmwe", "annotate", "--model", "fr"],
        input="Elle a mis fin au débat.".encode(),
        cwd=site,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
    )
    assert b"mettre fin" in result.stdout, result.stderr
