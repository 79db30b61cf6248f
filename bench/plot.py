"""Draws the time of a solve against the grid's size, from the tables that measure.py writes."""

import argparse
import csv
from pathlib import Path

import matplotlib.pyplot as plt

# CML Quick 4.032 (gfortran -O3) on one EPYC core: seconds for 401 x 401 nodes.
QUICK = {"femto-fixed": 2.5, "femto-flying": 13.1}
DEVICES = {"cpu": ("airfilm, one core", "#0072b2", "s"), "cuda": ("airfilm, GPU", "#009e73", "o")}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="an SVG or PNG file")
    options = parser.parse_args()
    rows = [row for table in options.tables for row in csv.DictReader(table.read_text().splitlines())]
    rows = [row for row in rows if row["job"] in QUICK]
    if not rows:
        print("The tables hold no solves, so there is nothing to draw.")
        return

    plt.rcParams.update(
        {"svg.fonttype": "none", "svg.hashsalt": "", "axes.spines.top": False, "axes.spines.right": False}
    )
    figure, panels = plt.subplots(1, 2, figsize=(9, 3.8), sharex=True, sharey=True, layout="constrained")
    sides = sorted({int(row["nodes"]) for row in rows})
    for panel, (job, quick) in zip(panels, QUICK.items(), strict=True):
        panel.loglog(401**2, quick, "D", color="#d55e00", label="CML Quick, one core")
        for device, (label, color, marker) in DEVICES.items():
            own = [row for row in rows if (row["job"], row["device"]) == (job, device)]
            if points := sorted((int(row["nodes"]) ** 2, float(row["value"]) / 1e3) for row in own):
                panel.loglog(*zip(*points, strict=True), marker=marker, color=color, label=label)
        panel.set(title=job, xlabel="nodes")
        panel.set_xticks([side**2 for side in sides], [f"{side}²" for side in sides])
        panel.yaxis.set_major_formatter(
            lambda seconds, _: f"{seconds:g} s" if seconds >= 1 else f"{seconds * 1e3:g} ms"
        )
        panel.minorticks_off()
        panel.grid(color="0.9")
    panels[0].set_ylabel("time of a solve")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(options.output, metadata={"Date": None})


if __name__ == "__main__":
    main()
