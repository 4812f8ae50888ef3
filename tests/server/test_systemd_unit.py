import subprocess
import sys
from pathlib import Path

from tests.support.stock_clients import require_program

UNIT = Path(__file__).parents[2] / "deploy" / "lastcall.service"


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("/opt/lastcall/bin/lastcall", sys.executable))
    result = subprocess.run([require_program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert UNIT.name not in result.stderr
