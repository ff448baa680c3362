import re
from dataclasses import replace

import pytest
from rendering import in_browser
from specimen import AWKWARD_NAMES, named, oversized, specimen

from pca_tutor.writers.formats import write


def test_the_page_stands_alone():
    source = write(specimen(), "html", stem="page").content.decode()
    assert re.findall(r"<script|<link|<img|\bsrc=|href=|url\((?!data:)", source) == []
    assert "SIL OPEN FONT LICENSE" in source


@pytest.mark.parametrize(("width", "scrolling"), [(375, {"table"}), (1000, set())])
def test_only_a_table_on_a_phone_scrolls_sideways(width, scrolling, tmp_path):
    document = replace(specimen(), sections=specimen().sections + oversized().sections)
    measured = in_browser(
        document,
        tmp_path,
        """[page.documentElement.scrollWidth,
            all(".working, .table").filter(e => e.scrollWidth > e.clientWidth + 1)
                                   .map(e => e.classList[0])]""",
        width=width,
    )
    assert (measured[0], set(measured[1])) == (width, scrolling)


def test_brackets_stretch_round_a_matrix(tmp_path):
    ratios = in_browser(
        specimen(),
        tmp_path,
        """all("mtable").filter(e => e.checkVisibility()).map(e =>
             e.previousSibling.getBoundingClientRect().height
             / e.getBoundingClientRect().height)""",
        width=1000,
    )
    assert len(ratios) == 7
    assert min(ratios) > 0.9


def test_names_come_out_as_typed(tmp_path):
    sections = tuple(named(name).sections[0] for name in AWKWARD_NAMES)
    title, text, labels = in_browser(
        replace(named(AWKWARD_NAMES[0]), sections=sections),
        tmp_path,
        '[page.title, page.body.textContent, all("svg text").map(e => e.textContent)]',
        width=1000,
    )
    assert title == AWKWARD_NAMES[0]
    for name in AWKWARD_NAMES:
        assert text.count(name) >= 14
        assert labels.count(name) == 3


def test_the_page_and_a_dark_notebook_leave_each_other_alone(tmp_path):
    before, after, cell = in_browser(
        specimen(),
        tmp_path,
        """(() => {
          const output = document.body.appendChild(document.createElement("div"));
          output.className = "output";
          output.innerHTML = `<style>
            .output table { color: white } .output tbody tr:nth-child(odd) { background: black }
          </style><h2>a</h2><p class="why">b</p><table><tr><td>c</table>`;
          const own = [document.body, ...output.querySelectorAll("*")];
          const look = e => ["color", "backgroundColor", "font", "margin", "padding"]
            .map(name => getComputedStyle(e)[name]);
          const before = own.map(look);
          output.insertAdjacentHTML("beforeend", page.documentElement.outerHTML);
          return [before, own.map(look), look(output.querySelector("article tbody tr"))];
        })()""",
        width=1000,
    )
    assert after == before
    assert cell[:2] == ["rgb(26, 26, 26)", "rgba(0, 0, 0, 0)"]
