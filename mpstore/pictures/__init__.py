"""Figures. Only the modules that draw load matplotlib."""
