import gc
import logging
import shlex
import signal
import sys
from typing import NamedTuple

import pytest

from spacy_vmwe.cli import main


class Outcome(NamedTuple):
    code: int | str
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line in this process and in `tmp_path`. An error is its exit code."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(gc, "set_threshold", lambda *_: None)

    def run(command):
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stopped:
            patch.setattr(logging.getLogger("spacy_vmwe"), "handlers", [])
            patch.setattr(sys, "argv", ["spacy-vmwe", *shlex.split(command)])
            patch.setattr(sys, "stdout", sys.stdout)
            patch.setattr(sys, "stderr", sys.stderr)
            try:
                main()
            except SystemExit as error:
                # As Python does on its way out.
                if isinstance(error.code, str):
                    print(error.code, file=sys.stderr)
                raise
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run
