#!/usr/bin/env bash
# Usage: build.sh FOLDER
# Builds the example with stable Rust, trains it, and builds FOLDER/release/forth with pgoco.
set -euo pipefail
export CARGO_TARGET_DIR
CARGO_TARGET_DIR=$(realpath -m "${1:?usage: build.sh FOLDER}")
config=$(realpath "${PGOCO_CONFIG:-$(pkg-config --variable=config pgoco)}")
llvm=${LLVM_MAJOR:-22} raw=$CARGO_TARGET_DIR/raw profile=$CARGO_TARGET_DIR/forth.profdata
cd "$(dirname "$0")"

# Unlike RUSTFLAGS, this variable lets a path have spaces.
CARGO_ENCODED_RUSTFLAGS=-Cprofile-generate=$raw cargo build --release --locked
rm -rf "$raw"
"$CARGO_TARGET_DIR/release/forth" <train.fs
"llvm-profdata-$llvm" merge "$raw" -o "$profile"

CARGO_ENCODED_RUSTFLAGS=-Cprofile-use=$profile cargo rustc --release --locked -- \
  -Clinker="clang-$llvm" -Clinker-plugin-lto -Clink-arg=--config="$config"
