"""Remakes the README's pictures from real output. Needs Chromium, pdftoppm and DejaVu Sans Mono.

python docs/images/make.py
"""

import io
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

HERE = Path(__file__).parent.resolve()
EXAMPLES = HERE.parent.parent / "examples"
SOLVE = [sys.executable, "-m", "pca_tutor", "solve"]
COLUMNS, LINE_HEIGHT, MARGIN = 82, 16, 16
PAGE = f"""<meta charset="utf-8"><body style="margin:{MARGIN}px;background:{{background}};
color:{{foreground}}"><pre style="font:14px/{LINE_HEIGHT}px 'DejaVu Sans Mono'">{{code}}</pre>"""


def terminal(scratch: Path) -> None:
    env = os.environ | {"COLUMNS": str(COLUMNS), "FORCE_COLOR": "1", "TERM": "xterm-256color"}
    shown = subprocess.check_output([*SOLVE, EXAMPLES / "exam.csv"], env=env, encoding="utf-8")
    lines = shown.splitlines()
    first = next(i for i, line in enumerate(lines) if "Step 3" in line)
    last = next(i for i, line in enumerate(lines) if "e₁ =" in line)
    console = Console(record=True, width=COLUMNS, file=io.StringIO())
    console.print(Text.from_ansi("\n".join(lines[first : last + 1])))
    page = scratch / "terminal.html"
    console.save_html(page, theme=MONOKAI, code_format=PAGE, inline_styles=True)
    height = (last - first + 1) * LINE_HEIGHT + 2 * MARGIN
    chromium = [
        *("chromium", "--headless", "--disable-gpu", "--hide-scrollbars", "--no-first-run"),
        *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
        *["--no-sandbox"] * (os.geteuid() == 0),
        f"--user-data-dir={scratch / 'profile'}",
        f"--window-size=730,{height}",
        "--force-device-scale-factor=1.5",
        f"--screenshot={HERE / 'terminal.png'}",
    ]
    subprocess.run([*chromium, page.as_uri()], check=True, capture_output=True)


def pdf(scratch: Path) -> None:
    subprocess.run([*SOLVE, EXAMPLES / "surd.csv", "-o", scratch / "answer.pdf"], check=True)
    second_page = ["-f", "2", "-l", "2", "-singlefile"]
    command = ["pdftoppm", "-png", "-r", "110", *second_page, scratch / "answer.pdf", HERE / "pdf"]
    subprocess.run(command, check=True)


with tempfile.TemporaryDirectory() as folder:
    terminal(Path(folder))
    pdf(Path(folder))
