"""The sizes of the particles that were measured."""

import math
from collections.abc import Mapping

import numpy as np

from mpstore.output.tables import figure
from mpstore.pictures import canvas
from mpstore.pictures.canvas import BLUE, Picture
from mpstore.records.words import counted


def histogram(sizes: Mapping[float, int]) -> Picture:
    """`sizes` has the number of particles of each size. The bins are even on a log scale."""
    values, counts = np.array(sorted(sizes.items())).T
    logs, total = np.log10(values), int(counts.sum())
    # About √n bins, with edges on each power of ten, and never finer than sizes are rounded.
    most_bins = min(math.sqrt(total), len(values), 30)
    per_decade = int(np.clip(most_bins / max(float(np.ptp(logs)), 0.5), 3, 10))
    bins = np.floor(logs * per_decade + 1e-9).astype(int)
    heights = np.bincount(bins - bins[0], counts)
    edges = 10 ** (np.arange(bins[0], bins[-1] + 2) / per_decade)
    picture = canvas.new_picture(f"The sizes of {counted(total, 'measured particle')}", 2.6)
    axes = picture.subplots()
    axes.bar(edges[:-1], heights, np.diff(edges), align="edge", color=BLUE, edgecolor="white")
    median = float(np.median(values[np.searchsorted(counts.cumsum(), [total / 2, total // 2 + 1])]))
    axes.axvline(median, **canvas.LINES[1], label=f"Median: {figure(median)} mm")
    axes.set(xscale="log", xlabel="Longest side, mm (log scale)", ylabel="Particles")
    canvas.log_numbers(axes.xaxis, edges[0], edges[-1])
    canvas.plain_numbers(axes.yaxis, whole=True)
    axes.grid(axis="y")
    canvas.legend_below(picture, axes)
    return picture
