"""Sentences, tables, plots, reports and exports."""
