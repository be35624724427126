"""Turns the output of the benchmark programs into a table and two plots."""
