#!/usr/bin/env bash
# Usage: build.sh FOLDER [CMAKE-OPTION...]
# Builds the example, trains it on its own sources, and builds it again with the profile and pgoco.
set -euo pipefail
source=$(dirname "$0") build=$(realpath -m "${1:?usage: build.sh FOLDER [CMAKE-OPTION...]}")
shift
llvm=${LLVM_MAJOR:-22}

CC=clang-$llvm CXX=clang++-$llvm cmake -S "$source" -B "$build" -DCMAKE_BUILD_TYPE=Release -DPROFILE= "$@"
cmake --build "$build" --target words
cat "$source"/*.c | LLVM_PROFILE_FILE="$build/words.profraw" "$build/words"
"llvm-profdata-$llvm" merge "$build/words.profraw" -o "$build/words.profdata"

cmake "$build" -DPROFILE="$build/words.profdata"
cmake --build "$build" --target words
