"""Benchmarks. Each runs from the tests folder as `python -m bench.NAME`."""
