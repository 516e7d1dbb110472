"""Figures and the report. Only the modules that draw load matplotlib."""
