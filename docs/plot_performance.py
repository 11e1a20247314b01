#!/usr/bin/env python3
"""Draws performance.svg from the table of operations in performance.md. Needs Matplotlib."""

from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parent
SPEED_UP_COLUMNS = {"H200": 2, "16 cores, OpenMP": 5}


def read_operations() -> list[list[str]]:
    page = (DOCS / "performance.md").read_text(encoding="utf-8")
    table = page[page.index("| operation |") :].split("\n\n")[0]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]


def draw(operations: list[list[str]]) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "kokkosctl", "font.size": 9})
    figure, panels = plt.subplots(1, 2, sharey=True, figsize=(9, 14), layout="constrained")
    for panel, (machine, column) in zip(panels, SPEED_UP_COLUMNS.items()):
        for place, cells in enumerate(operations):
            if cells[column]:
                ratio = float(cells[column])
                panel.barh(place, ratio - 1, left=1, color="#1f6fb2" if ratio >= 1 else "#c8502e")
                panel.text(max(ratio, 1) * 1.04, place, cells[column], va="center")
        panel.axvline(1, color="black", linewidth=0.8)
        panel.set(title=machine, xlabel="Kokkos 5.0.2's time over ours", xscale="log")
        panel.set_xlim(0.5, 1.5 * panel.get_xlim()[1])
        panel.xaxis.set_major_formatter("{x:g}×")
        panel.tick_params(axis="x", which="minor", labelbottom=False)
        panel.spines[["top", "right"]].set_visible(False)
    names = [cells[0].replace("`", "") for cells in operations]
    panels[0].set(yticks=range(len(names)), yticklabels=names, ylim=(len(names), -1))
    figure.savefig(DOCS / "performance.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    draw(read_operations())
