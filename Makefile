# Each target makes the environment that it needs. Python 3.15 is all that it takes.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench docs

demo: .venv/.installed
	rm -f mpstore-demo.db mpstore-demo.db-wal mpstore-demo.db-shm mpstore-demo-report.html
	$(BIN)/mpstore --db mpstore-demo.db demo

test: .venv/.installed-test
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.installed-bench
	.ci/with-postgres $(BIN)/python -m benchmarks $(ARGS)

docs: .venv/.installed
	$(BIN)/python docs/generate.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet $(PIP_OPTIONS) --editable .
	touch $@

.venv/.installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet $(PIP_OPTIONS) --editable ".[$*]"
	touch $@
