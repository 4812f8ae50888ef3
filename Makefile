PYTHON ?= python3
BIN := .venv/bin
LATEST := build/latest
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test lint bench pictures check-wheel check-git check-latest

run: .venv/run.stamp
	@$(BIN)/lastcall serve $(ARGS)

test: .venv/test.stamp
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: .venv/lint.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/test.stamp
	$(BIN)/python -m tests.bench.room $(ARGS)

pictures: .venv/test.stamp .venv/pictures.stamp
	$(BIN)/python -m tests.pictures docs/pictures

# Install outside the checkout, then serve and play from another folder.
check-wheel check-git: check-%: .venv/test.stamp
	$(BIN)/python -m tests.installed $*

# The newest release of every dependency, past our upper bounds, in an environment of its own.
check-latest:
	$(PYTHON) -m venv --clear $(LATEST)
	$(LATEST)/bin/python -m tests.unpinned > $(LATEST)/requirements.txt
	$(LATEST)/bin/pip install --quiet --disable-pip-version-check --requirement $(LATEST)/requirements.txt
	$(LATEST)/bin/pip install --quiet --disable-pip-version-check --no-deps --editable .
	@echo 'Releases that differ from constraints.txt:'
	@$(LATEST)/bin/pip freeze --exclude-editable | grep -vixFf constraints.txt || echo none
	$(LATEST)/bin/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@touch $@

.venv/%.stamp: .venv/run.stamp
	$(PIP) --editable '.[$*]'
	@touch $@
