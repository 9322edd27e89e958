# Every target makes .venv and installs what it needs from the lock file.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock
RECENT := import sys; sys.exit(sys.version_info < (3, 11))
# A .venv left by an older Python, or by a try that failed, is made anew.
NEW_VENV := $(shell $(BIN)/python -c 'import pip; $(RECENT)' 2>/dev/null || echo new-venv)

.PHONY: new-venv sheet test results pictures bench calibrate dist wheel-check lowest-check lock clean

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
	$(BIN)/python -m compileall -q solver  # once, for the many tests that start the command
	$(BIN)/pytest --numprocesses auto --dist loadgroup

results: .venv/run
	$(BIN)/python tools/results.py

pictures: .venv/dev
	$(BIN)/python tools/icons.py
	$(BIN)/python tools/results.py
	$(BIN)/python tools/pictures.py

bench: .venv/bench
	$(BIN)/python bench/speed.py
	$(BIN)/python bench/paths.py
	$(BIN)/python bench/page.py
	$(BIN)/python -m bench.diagnosis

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

new-venv:
	@$(PYTHON) -c '$(RECENT)' 2>/dev/null || { \
		echo "rollorstop needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) --version 2>/dev/null || echo missing)."; \
		echo "Install one if need be, and name it, such as: make $(or $(MAKECMDGOALS),sheet) PYTHON=python3.13"; \
		exit 1; } >&2
	@$(PYTHON) -m venv --clear .venv

.venv/run: pyproject.toml requirements.lock $(NEW_VENV)
	@echo "Installing into .venv, which takes a minute the first time" >&2
	@$(PIP) hatchling editables
	@$(PIP) --no-build-isolation --editable .
	@touch $@

.venv/dev .venv/bench: .venv/%: .venv/run
	@$(PIP) --editable '.[$*]'
	@touch $@
