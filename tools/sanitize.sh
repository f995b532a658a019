#!/bin/sh
# Build a copy of the tree with AddressSanitizer and UBSan; run the suite and a longer fuzz on it.
# Usage: tools/sanitize.sh PYTHON [pytest arguments]
set -eu
python=$1
shift
copy=$PWD/build/sanitized
mkdir -p "$copy"
find "$copy" -mindepth 1 -maxdepth 1 ! -name build -exec rm -rf {} +  # a source may have been deleted
tar --create --exclude='*.so' --exclude=__pycache__ \
    CHANGELOG.md README.md docs dslc editors engine examples pyproject.toml rules tests |
    tar --extract --directory="$copy"
cd "$copy"

export PYTHONPATH="$copy:$copy/engine:$copy/generated"
export CFLAGS="-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all"
"$python" -m dslc.build

# Declarations live as long as the process, as much of Python does, so leaks are not reported.
# JAX throws C++ exceptions, which the sanitizer can pass on only if it finds their library.
LD_PRELOAD="$(${CC:-cc} -print-file-name=libasan.so) libstdc++.so.6"
export LD_PRELOAD ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1
export DSLC_FUZZ_ROUNDS="${DSLC_FUZZ_ROUNDS:-20}"
exec "$python" -m pytest -q "$@"
