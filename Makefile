# `make serve` and `make test` do all their own set-up. They need Python 3.11 or later: PYTHON=… names one.
VENV := .venv
BIN := $(VENV)/bin
# Many tests wait for a server, so three workers also keep two cores busier than two do.
WORKERS ?= 3
# Left to itself, xdist starts the files with the fewest tests last, and those are the slowest.
PYTEST = $(BIN)/pytest -q -n $(WORKERS) --dist loadfile --no-loadscope-reorder
export PATH := $(CURDIR)/.tools/bin:$(PATH)
# The tests start hundreds of processes, and without cached bytecode each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: always serve test test-extra test-web test-browsers test-go test-image lint generate conformance faults bench

serve: $(VENV)/installed ## Run the service and the gateway. Flags: make serve ARGS="--http-port 9000"
	exec $(BIN)/cardtable serve $(ARGS)

test: $(VENV)/installed-dev ## The tests that need only Python and Redis
	bash scripts/get-redis.sh
	$(PYTEST) -m "not node and not tools and not go" $(ARGS)

test-extra: $(VENV)/installed-dev node_modules/installed ## The tests that need Node.js, Chromium or other programs
	UV=$(BIN)/uv bash scripts/get-tools.sh
	npm run --silent check
	$(PYTEST) -m "node or tools" $(ARGS)

test-web: $(VENV)/installed-dev node_modules/installed ## The web table's tests, of which `make test-extra` runs a sample
	CARDTABLE_WHOLE=1 $(PYTEST) tests/web $(ARGS)

test-browsers: $(VENV)/installed-dev node_modules/installed ## A game in Firefox and WebKit. docs/web.md lists what to install.
	$(BIN)/uv pip install --quiet --python $(BIN)/python -e ".[browsers]"
	$(BIN)/pytest -q tests/web/other_browsers.py $(ARGS)

test-go: $(VENV)/installed-dev ## Generated Go clients play a game. docs/other-languages.md lists what to install.
	UV_TOOL_DIR=.tools/uv UV_TOOL_BIN_DIR=.tools/bin $(BIN)/uv tool install --quiet openapi-generator-cli==7.26.0
	$(BIN)/pytest -q tests/clients/test_go.py $(ARGS)

test-image: $(VENV)/installed-dev ## Build the image with buildah, as root, and play against it. BASE=… names a base image.
	$(BIN)/pytest -q --timeout 0 tests/deploy/image.py $(ARGS)

lint: $(VENV)/installed-dev node_modules/installed ## Style, types, imports, schemas, and drift of generated files
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --no-install buf lint
	npx --no-install buf breaking --against proto/released.binpb
	$(BIN)/python scripts/generate_schemas.py --check
	$(BIN)/python scripts/generate_docs.py --check

generate: $(VENV)/installed-dev node_modules/installed ## After a change to proto/, a game's options or details, a flag, a text or the web table
	$(BIN)/python scripts/generate_schemas.py
	$(BIN)/python scripts/generate_docs.py
	$(BIN)/python scripts/generate_catalogues.py
	npm run --silent generate

conformance: $(VENV)/installed-dev ## The whole conformance suite, of which `make test` runs a sample
	CARDTABLE_WHOLE=1 $(BIN)/pytest -q -n auto --timeout 0 tests/games/test_conformance.py $(ARGS)

faults: $(VENV)/installed-dev ## The long run of the fault harness
	bash scripts/get-redis.sh
	$(BIN)/python -m tests.faults $(ARGS)

bench: $(VENV)/installed-dev ## The benchmarks of speed and memory, which want an idle Linux machine
	bash scripts/get-redis.sh
	set -e; for name in moves compact games engine watchers growth workers routing overload bot_tables costs texts players packing copying; do $(BIN)/python -m tests.benchmarks.$$name; done

# Checked at each run, since its Python may be too old or gone.
$(VENV)/pyvenv.cfg: always
	@sh scripts/get-venv.sh $(VENV)

$(VENV)/installed: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/uv pip install --quiet --python $(BIN)/python -e .
	touch $@

$(VENV)/installed-dev: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/uv pip install --quiet --python $(BIN)/python -e ".[dev]"
	touch $@

node_modules/installed: package-lock.json
	npm ci --no-audit --no-fund --loglevel=error
	touch $@
