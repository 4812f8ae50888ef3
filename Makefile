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

# The stamp is written last, so a try that fails is made again from nothing.
.venv/created.stamp:
	@command -v $(PYTHON) >/dev/null || { echo 'There is no $(PYTHON). Install Python 3.11 or newer.' >&2; exit 1; }
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "Last Call needs Python 3.11 or newer, and $(PYTHON) is $$($(PYTHON) -V 2>&1)." \
			'Name a newer one, as in: make run PYTHON=python3.12' >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
		echo '$(PYTHON) cannot make virtual environments. On Debian or Ubuntu, install python3-venv.' >&2; exit 1; }
	$(PYTHON) -m venv --clear .venv
	@touch $@

.venv/run.stamp: pyproject.toml constraints.txt .venv/created.stamp
	$(PIP) --editable .
	@touch $@

.venv/%.stamp: .venv/run.stamp
	$(PIP) --editable '.[$*]'
	@touch $@
