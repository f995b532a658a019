# Every target sets up what it needs: a virtual environment in .venv, with dslc built in place.

PYTHON ?= python3
CLANG ?= clang
BIN := .venv/bin

.PHONY: build demo test lint clang sanitize bench clean

build: .venv/installed
	$(BIN)/python -m dslc.build

.venv/installed: pyproject.toml
	$(PYTHON) -m venv --upgrade-deps .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

demo: build
	$(BIN)/dslc opt examples/layer.mlir --rules examples/gelu.rules --inline --recognize-gelu --stablehlo-simplify --cse

test: build
	$(BIN)/pytest -q

# The .rules files in `syntax` and `mistakes` are wrong on purpose.
lint: build
	$(BIN)/dslc fmt --check $$(find rules examples tests -name '*.rules' | grep -Ev '/(syntax|mistakes)/')
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $$(find engine -name '*.pyx' -o -name '*.pxd')
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The engine and the packs once more, with clang and with warnings as errors, in a copy of the tree.
# A rule's name is set only if its test holds, and read only then; clang does not see the connection.
clang: .venv/installed
	mkdir -p build/clang
	rm -rf build/clang/dslc build/clang/engine build/clang/rules
	tar --create --exclude='*.so' dslc engine rules | tar --extract --directory=build/clang
	cd build/clang && PYTHONPATH=.:engine CC=$(CLANG) CFLAGS='-Wall -Werror -Wno-unused-function -Wno-sometimes-uninitialized' \
		../../$(BIN)/python -m dslc.build

# The suite and a longer fuzz under AddressSanitizer and UBSan, in a copy of the tree.
sanitize: .venv/installed
	tools/sanitize.sh $(CURDIR)/$(BIN)/python

bench: build
	$(BIN)/python -m bench

clean:
	rm -rf .venv build dist generated/dslc_packs
	find engine -name '*.so' -delete
