# Every target makes .venv and installs what it needs from the lock file.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: sheet test results pictures bench calibrate dist wheel-check lowest-check lock clean

sheet: .venv/run
	@$(BIN)/rollorstop sheet
	@$(BIN)/rollorstop sheet --output sheet.pdf
	@echo
	@echo "To print it, open $(CURDIR)/sheet.pdf"

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

results: .venv/run
	$(BIN)/python tools/results.py

pictures: .venv/dev results
	$(BIN)/python tools/pictures.py

bench: .venv/bench
	$(BIN)/python bench/speed.py

calibrate: .venv/run
	$(BIN)/python bench/calibrate.py

dist: .venv/dev
	rm -rf dist
	$(BIN)/python -m build --no-isolation

wheel-check: dist
	$(BIN)/python tools/check_install.py dist/*.whl

lowest-check: dist
	$(BIN)/python tools/check_install.py --lowest dist/*.whl

lock: .venv/run
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --all-extras --python-version 3.11 --no-header --no-annotate \
		--upgrade pyproject.toml --output-file requirements.lock

clean:
	rm -rf .venv dist sheet.pdf

.venv/run: pyproject.toml requirements.lock
	@echo "Installing into .venv, which takes a minute the first time" >&2
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(PIP) hatchling editables
	@$(PIP) --no-build-isolation --editable .
	@touch $@

.venv/dev .venv/bench: .venv/%: .venv/run
	@$(PIP) --editable '.[$*]'
	@touch $@
