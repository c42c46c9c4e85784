PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n 2 --dist loadfile

.DEFAULT_GOAL := help
.PHONY: help run test test-all bench faults lint format pins clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-9s %s\n", $$1, $$2}' Makefile

run: .venv/run ## Serve on http://127.0.0.1:8358, with a Redis of its own
	@exec $(BIN)/three58 serve

test: .venv/dev ## Run the tests that need only Python and Redis
	$(PYTEST) -m "not full"

bench: .venv/dev ## Measure speed and memory against their targets; needs Linux and npm
	$(BIN)/python -m tests.benchmarks

faults: .venv/dev ## Play under faults for five minutes, and audit the ledger
	$(BIN)/python -m tests.faults.harness --seconds 240

test-all: .venv/full ## Run the other tests too; docs/development.md says what they need
	$(MAKE) test
	$(PYTEST) -m full

lint: .venv/dev ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/dev ## Mend what the style check can mend itself
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

pins: ## Pin the newest versions that pyproject.toml allows
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install --quiet '.[dev,full]'
	build/pins/bin/pip list --format freeze --exclude three-five-eight --exclude pip \
		--exclude setuptools > constraints.txt

clean: ## Remove the virtual environment and build output; games are kept
	rm -rf .venv build dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed: make PYTHON=python3.11 ..."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/run: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile -c constraints.txt -e .
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile -c constraints.txt -e '.[dev]'
	@touch $@ .venv/run

.venv/full: .venv/dev tests/deploy/programs.py
	$(BIN)/pip install --quiet --no-compile -c constraints.txt -e '.[dev,full]'
	$(BIN)/python -m tests.deploy.programs .venv/programs
	@touch $@
