PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --dist loadfile
CLIENTS := build/clients
JS_TOOLS := clients/js/tools
DIST := dist
LANGUAGES := typescript go python csharp kotlin swift dart
# These are run a second time, with Valkey first on PATH under the name redis-server.
ON_VALKEY := tests/api/test_bounded_writes.py tests/api/test_retries.py \
	tests/operations/test_own_redis.py tests/operations/test_rate_limits.py \
	tests/worker/test_endings.py tests/worker/test_fair_shares.py

# pip is told not to compile, to shorten set-up, so modules are compiled once, as they are used.
unexport PYTHONDONTWRITEBYTECODE

.DEFAULT_GOAL := help
.PHONY: help run client js-types dart-types dart-package test test-all bench faults lint format pins clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-13s %s\n", $$1, $$2}' Makefile

run: .venv/run ## Serve on http://127.0.0.1:8358, with a Redis of its own
	@exec $(BIN)/three58 serve

client: ## Generate a client in build/clients: TARGET=typescript, go, python, csharp, kotlin, swift, dart
	@for known in $(LANGUAGES); do [ "$$known" != "$$TARGET" ] || exit 0; done; \
		echo "Name a language: make client TARGET=..., one of: $(LANGUAGES)" >&2; exit 1
	@java -version > /dev/null 2>&1 || \
		{ echo "Java 11 or later is needed, such as Debian's default-jre-headless" >&2; exit 1; }
	@$(MAKE) --silent $(BIN)/openapi-generator-cli
	@rm -rf "$(CLIENTS)/$(TARGET)"
	@mkdir -p "$(CLIENTS)/$(TARGET)"
	@$(BIN)/python clients/generator/prepare.py $(TARGET) < openapi.yaml \
		> "$(CLIENTS)/$(TARGET)/openapi.yaml"
	@JAVA_OPTS=@clients/generator/java.args $(BIN)/openapi-generator-cli generate --quiet \
		-i "$(CLIENTS)/$(TARGET)/openapi.yaml" -c clients/generator/$(TARGET).yaml \
		-o "$(CLIENTS)/$(TARGET)" --global-property apiTests=false,modelTests=false
	@$(BIN)/python clients/generator/mend.py $(TARGET) "$(CLIENTS)/$(TARGET)"
	@[ ! -d clients/examples/$(TARGET) ] || cp -R clients/examples/$(TARGET)/. "$(CLIENTS)/$(TARGET)"
	@echo "The client is in $(CLIENTS)/$(TARGET); docs/clients.md says how to use it"

js-types: $(JS_TOOLS)/node_modules ## Renew the JavaScript SDK's types, after a change to it or the contract
	rm -rf clients/js/types
	$(JS_TOOLS)/types.sh clients/js/types

dart-types: .venv/dev ## Renew the Dart SDK's types, after a change to the contract
	$(BIN)/python clients/generator/dart_types.py openapi.yaml clients/dart/lib/src/types.dart

dart-package: ## Pack the Dart SDK as dist/three58-dart.tar.gz
	@rm -rf "$(DIST)/three58" && mkdir -p "$(DIST)/three58"
	@cp -R clients/dart/README.md clients/dart/pubspec.yaml clients/dart/lib "$(DIST)/three58"
	@cd "$(DIST)" && tar -czf three58-dart.tar.gz three58 && rm -r three58

test: .venv/dev ## Run the quick tests, which need only Python and Redis
	$(PYTEST) -n 3 -m "not full"

bench: .venv/dev ## Measure speed and memory against their targets; needs Linux and npm
	$(BIN)/python -m tests.benchmarks

faults: .venv/full ## Play 250,000 writes under faults, and audit the ledger; needs root and iproute2
	$(BIN)/python -m tests.faults.harness

test-all: .venv/full $(JS_TOOLS)/node_modules ## Run the other tests too; .ci/run names what they need
	$(MAKE) test
	$(PYTEST) -n 2 -m "full and not alone"
	PATH="$(CURDIR)/.venv/programs/bin:$$PATH" $(PYTEST) -n 2 -m "not alone" $(ON_VALKEY)
	$(PYTEST) -n 0 -m alone

lint: .venv/dev $(JS_TOOLS)/node_modules ## Check style, types and the direction of imports; needs npm
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(JS_TOOLS)/node_modules/.bin/eslint -c $(JS_TOOLS)/eslint.config.js clients/js/src
	$(JS_TOOLS)/node_modules/.bin/tsc -p clients/js
	$(JS_TOOLS)/node_modules/.bin/tsc -p clients/js/tsconfig.node.json

format: .venv/dev ## Mend what the style check can mend itself
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# No numpy has wheels for both Python 3.11 and 3.15, so from 3.15 numba's own range chooses it.
pins: ## Pin the newest versions that pyproject.toml allows
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install --quiet '.[dev,full]'
	build/pins/bin/pip list --format freeze --exclude three-five-eight --exclude pip \
		--exclude setuptools > build/pins/frozen
	sed '/^numpy==/s/$$/; python_version < "3.15"/' build/pins/frozen > constraints.txt

clean: ## Remove the virtual environment and build output; games are kept
	rm -rf .venv build dist $(JS_TOOLS)/node_modules

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed: make PYTHON=python3.11 ..."; exit 1; }
	$(PYTHON) -m venv .venv

$(BIN)/openapi-generator-cli: constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile -c constraints.txt openapi-generator-cli pyyaml
	@touch $@

$(JS_TOOLS)/node_modules: $(JS_TOOLS)/package.json
	cd $(JS_TOOLS) && npm install --no-audit --no-fund --ignore-scripts --loglevel error
	@touch $@

.venv/run: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile -c constraints.txt -e .
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile -c constraints.txt -e '.[dev]'
	@touch $@ .venv/run

.venv/full: .venv/dev tests/support/programs.py
	$(BIN)/pip install --quiet --no-compile -c constraints.txt -e '.[dev,full]'
	$(BIN)/python -m tests.support.programs .venv/programs
	@touch $@
