PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
# The checkout is the package, under whatever name its folder has; a link gives it the right one.
SITE := $(abspath $(VENV))/checkout
RUN := PYTHONPATH="$(SITE)" "$(BIN)/python" -P

.PHONY: demo test lint bench

demo: $(VENV)/ready
	@$(RUN) -m hermes_holographic.scripts.demo

test: $(VENV)/ready
	"$(BIN)/pytest" -q -n auto

lint: $(VENV)/ready
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	cd "$(SITE)" && "$(BIN)/mypy" --config-file hermes_holographic/pyproject.toml -p hermes_holographic
	cd "$(SITE)" && "$(BIN)/lint-imports" hermes_holographic/pyproject.toml --no-cache

# For instance: make bench ARGS="--help"
bench: $(VENV)/ready
	$(RUN) -m hermes_holographic.bench $(ARGS)

$(VENV)/ready: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv "$(VENV)"
	"$(BIN)/pip" install --quiet --disable-pip-version-check uv
	"$(BIN)/uv" pip install --quiet --python "$(BIN)/python" --all-extras -r pyproject.toml -r requirements-dev.txt
	mkdir -p "$(SITE)" && ln -sfn "$(CURDIR)" "$(SITE)/hermes_holographic"
	touch "$@"
