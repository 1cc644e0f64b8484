"""Measuring two things in turns, so that a busy machine slows both alike."""

import os
import platform
import statistics
from pathlib import Path


def in_turns(first, second, turns=21):
    """Pairs of what two functions return, after one pair that warms the caches."""
    return [(first(), second()) for _ in range(turns + 1)][1:]


def report(label, times):
    """Print the median ratio of pairs of times, its range, and the median times."""
    ratios = [first / second for first, second in times]
    first, second = (_duration(statistics.median(side)) for side in zip(*times, strict=True))
    print(
        f"{label}: {statistics.median(ratios):.2f} "
        f"({min(ratios):.2f} to {max(ratios):.2f}; {first} / {second})"
    )


def _duration(seconds):
    return f"{seconds * 1e6:.1f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.1f} ms"


def hardware():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    processor = models[0] if models else platform.processor()
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, {python}"
