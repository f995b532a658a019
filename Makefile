# Every target sets up what it needs: a virtual environment in .venv, with dslc built in place.

PYTHON ?= python3
BIN := .venv/bin

.PHONY: build demo test lint sanitize bench clean

build: .venv/installed
	$(BIN)/python -m dslc.build

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

demo: build
	$(BIN)/dslc opt examples/layer.mlir --rules examples/gelu.rules --inline --recognize-gelu --stablehlo-simplify --cse

test: build
	$(BIN)/pytest -q

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $$(find engine -name '*.pyx' -o -name '*.pxd')
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The suite and a longer fuzz under AddressSanitizer and UBSan, in a copy of the tree.
sanitize: .venv/installed
	tools/sanitize.sh $(CURDIR)/$(BIN)/python

bench: build
	$(BIN)/python -m bench

clean:
	rm -rf .venv build dist generated/dslc_packs
	find engine -name '*.so' -delete
