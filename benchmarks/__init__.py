"""Whole-process timings, each beside its baseline. Run them with `scripts/benchmark`."""
