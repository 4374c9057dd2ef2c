"""Translation by Apertium, a rule-based translator that needs no training or GPU."""

import shutil
import subprocess
from collections.abc import Sequence

from fairseq_ccmt.errors import InputError

_MODES = {("en", "es"): "eng-spa", ("es", "en"): "spa-eng"}


def translate(lines: Sequence[str], source: str, target: str) -> list[str]:
    """One translation for each line, none of which may be blank."""
    if (source, target) not in _MODES:
        raise InputError(f"Apertium is not set up for {source} to {target}")
    if not shutil.which("apertium"):
        raise InputError("this needs Apertium: install apertium and apertium-eng-spa")
    # Only a blank line keeps its rules from moving words between lines.
    done = subprocess.run(
        ["apertium", "-u", _MODES[source, target]],
        input="".join(f"{line}\n\n" for line in lines),
        capture_output=True,
        encoding="utf-8",
    )
    results = done.stdout.split("\n")[:-1:2]
    if done.returncode or len(results) != len(lines):
        said = " ".join((done.stderr or done.stdout).split())[:200]
        raise InputError(f"Apertium gave {len(results)} of {len(lines)} lines: {said}")
    return [" ".join(result.split()) for result in results]
