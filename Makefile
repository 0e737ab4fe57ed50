PYTHON ?= python3
BIN := .venv/bin
UV := $(BIN)/uv pip compile --universal --python-version 3.11 --no-header --no-annotate --quiet pyproject.toml
INSTALL := $(BIN)/python -m pip install --quiet -r requirements.txt -e .
CHECK_PYTHON := import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: set PYTHON to one.")
# A file's tests share a worker, and so its server and its fixtures.
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: run site test test-fast lint format bench requirements weights screenshots check-programs libraries

run: .venv/app-installed
	$(BIN)/explainer $(ARGS)

# The static copy, at http://127.0.0.1:8000.
site: .venv/app-installed
	$(BIN)/explainer site build/site $(ARGS)
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory build/site

test: .venv/tools-installed
	$(PYTEST) $(ARGS)

# Everything that needs neither a browser nor a build of the static site.
test-fast: .venv/tools-installed
	$(PYTEST) --ignore tests/browser --ignore tests/site $(ARGS)

lint: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/biome ci --error-on-warnings
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: .venv/tools-installed
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .
	$(BIN)/biome check --write --linter-enabled=false

# Every figure in docs/figures.md. `make bench ARGS="room start"` runs only those.
bench: .venv/tools-installed
	$(BIN)/python -m benchmarks $(ARGS)

# Pins what pyproject.toml asks for. `make requirements ARGS=--upgrade` moves the pins on.
requirements: .venv/tools-installed
	$(UV) $(ARGS) --output-file requirements.txt
	$(UV) $(ARGS) --extra dev --constraint requirements.txt --output-file requirements-dev.txt

# Retrains assets/models/. It needs `explainer offline` first.
weights: .venv/app-installed
	for side in 100 50 30 15 10 5; do \
	  $(BIN)/explainer train --side $$side --out assets/models/pixels-$$side.safetensors || exit 1; \
	done
	$(BIN)/python -m scripts.shipped_results
	$(BIN)/python -m scripts.features_model
	$(BIN)/python -m scripts.inside_the_network

# Records the animation in the README, with sketches only.
screenshots: .venv/tools-installed
	$(BIN)/python -m tests.browser.record_tour

# Runs the Accuracy page's programs against the real Keras and PyTorch.
check-programs: libraries
	.venv-libraries/bin/python -m scripts.check_programs

# What the app is compared with: several GB, so it has an environment of its own.
libraries: .venv-libraries/installed

.venv-libraries/installed: requirements.txt
	$(PYTHON) -m venv .venv-libraries
	.venv-libraries/bin/python -m pip install --quiet -r requirements.txt torch timm keras torchmetrics
	touch $@

# A new .venv that fails is removed, so that the next attempt can use another PYTHON.
.venv/app-installed: requirements.txt pyproject.toml
	@test -d .venv || $(PYTHON) -c '$(CHECK_PYTHON)'
	if test -d .venv; then $(INSTALL); else $(PYTHON) -m venv .venv && $(INSTALL) || { rm -rf .venv; exit 1; }; fi
	touch $@

.venv/tools-installed: requirements-dev.txt .venv/app-installed
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
