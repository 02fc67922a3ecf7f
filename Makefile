PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench grammar-weights

run: .venv/.product
	@$(BIN)/scopal $(ARGS)

test: .venv/.tools
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.tools
	$(BIN)/python -m benchmarks $(ARGS)

grammar-weights: .venv/.product
	$(BIN)/scopal train grammar grammar/data/treebank.jsonl --fresh --output grammar/weights.json

$(BIN)/pip:
	@echo "Creating .venv" >&2
	@$(PYTHON) -m venv .venv

# Each stamp marks an installation that finished, so an interrupted one is done again.
.venv/.product: pyproject.toml | $(BIN)/pip
	@$(BIN)/pip install --quiet --editable . >&2
	@touch $@

.venv/.tools: pyproject.toml | $(BIN)/pip
	@$(BIN)/pip install --quiet --editable '.[dev]' >&2
	@touch $@ .venv/.product
