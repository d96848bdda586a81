import re
import subprocess
import sys

from tests.helpers import ROOT


def test_the_custom_bot_is_measured_and_outscores_random_play():
    script = ROOT / "examples" / "custom_bot.py"
    output = subprocess.check_output([sys.executable, script, "6"], text=True)
    assert re.findall(r"searcher against (\w+): 6 games", output) == ["RandomBot", "HeuristicBot"]
    assert float(re.search(r"points per hand +(\S+)", output)[1]) > 0
