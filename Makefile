PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: demo test lint format schema docs gate baselines sanitizers wheels install

# The example's findings block, which is exit code 1. Python also exits with 1 when it cannot
# start a program, so --version goes first. Any other code fails the demo.
demo: $(INSTALLED)
	@$(BIN)/probata --version
	$(BIN)/probata scan examples || test $$? -eq 1

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses auto

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED)
	$(BIN)/ruff format .

schema: $(INSTALLED)
	$(BIN)/python -m probata.reports.schema > src/probata/reports/report.schema.json

docs: $(INSTALLED)
	$(BIN)/python -m probata.reports.languages > docs/languages.md

gate: $(INSTALLED)
	benchmarks/run gate $(CORPORA)

baselines: $(INSTALLED)
	benchmarks/run renew $(CORPORA)

sanitizers: $(INSTALLED)
	PYTHONPATH=benchmarks $(BIN)/python -m sanitizers $(LANGUAGES)

wheels: $(INSTALLED)
	$(BIN)/python .ci/wheels.py

install: $(INSTALLED)

# Debian's Python cannot put pip into an environment without python3-venv; its own pip can stand in.
$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Probata needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV) || ($(PYTHON) -m venv --without-pip $(VENV) && $(PYTHON) -m pip --python $(BIN)/python install pip)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	@$(BIN)/python -m compileall -q -x evaluation/data src
	@touch $@
