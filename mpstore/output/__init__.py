"""Answers as sentences and tables, and the writers of CSV files and workbooks."""
