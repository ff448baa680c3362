"""Real TeX, Poppler and Chromium, to see what a reader would see."""

import json
import os
import re
import shutil
import subprocess
from html import unescape

import pytest

from pca_tutor.writers.formats import write


def run(program, *arguments, folder):
    path = shutil.which(program)
    if path is None:
        pytest.skip(f"{program} is not installed")
    return subprocess.run(
        [path, *arguments],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=120,
    )


def typeset(document, format, folder, *, paper="a4", engine="pdflatex"):
    """The path of the document as PDF, made directly or by way of LaTeX."""
    content = write(document, format, stem="page", paper=paper).content
    if format == "pdf":
        (folder / "page.pdf").write_bytes(content)
    else:
        (folder / "page.tex").write_bytes(content)
        result = run(
            engine, "-interaction=nonstopmode", "-halt-on-error", "page.tex", folder=folder
        )
        log = (folder / "page.log").read_text("utf-8", "replace")
        assert result.returncode == 0, log[-1500:]
        assert re.findall("Overfull.*|Missing character.*", log) == []
    return folder / "page.pdf"


def page_texts(pdf):
    return run("pdftotext", "-layout", pdf.name, "-", folder=pdf.parent).stdout.split("\f")[:-1]


def words_with_boxes(pdf):
    """Each word, with its left, top, right and bottom in points."""
    listing = run("pdftotext", "-bbox", pdf.name, "-", folder=pdf.parent).stdout
    pattern = r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>'
    return [(unescape(word), *map(float, box)) for *box, word in re.findall(pattern, listing)]


def in_browser(document, folder, expression, *, width):
    """The value of a JavaScript expression on the HTML page, where `page` is its document."""
    (folder / "page.html").write_bytes(write(document, "html", stem="page").content)
    # Chromium's window can't be as narrow as a phone, but a frame can.
    (folder / "frame.html").write_text(
        f"""<!DOCTYPE html><meta charset="utf-8"><output></output>
        <iframe src="page.html" width="{width}" height="20000" style="border: 0"></iframe>
        <script>onload = async () => {{
          const page = frames[0].document;
          const all = selector => [...page.querySelectorAll(selector)];
          await page.fonts.load('1em "PCA Maths"');
          document.querySelector("output").textContent = JSON.stringify({expression});
        }}</script>""",
        "utf-8",
    )
    flags = [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--hide-scrollbars",
        "--allow-file-access-from-files",
        "--virtual-time-budget=5000",
        f"--user-data-dir={folder / 'profile'}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    dom = run("chromium", *flags, "--dump-dom", (folder / "frame.html").as_uri(), folder=folder)
    return json.loads(unescape(re.search("<output>(.*?)</output>", dom.stdout, re.DOTALL)[1]))
