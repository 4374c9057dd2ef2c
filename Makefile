PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: install quickstart test lint format

install: $(INSTALLED)

$(INSTALLED): setup.py pyproject.toml install.sh
	./install.sh $(PYTHON)
	touch $@

quickstart: install
	recipes/quickstart.sh

test: lint
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/shellcheck -x install.sh .ci/run recipes/*.sh

format: install
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
