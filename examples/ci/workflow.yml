# A GitHub Actions workflow for a project that pgoco speeds up. Copy it to .github/workflows/.
#
# Put pgoco's archive (docs/install.md) where the job can fetch it, set the repository's variables
# PGOCO_URL and PGOCO_SHA256, and write your own commands under `env`.
name: optimised build
on: [push, pull_request]

env:
  PGOCO_URL: ${{ vars.PGOCO_URL }}
  PGOCO_SHA256: ${{ vars.PGOCO_SHA256 }}
  BUILD: make -j4
  CLEAN: make clean
  PROGRAM: ./app
  TRAIN: ./app < training.txt
  MEASURE: '{} < benchmark.txt' # other work than the training; {} is the program
  MIN_SPEEDUP: -5 # in percent, over the plain build; shared runners are noisy

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4

      - name: Install the compilers
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends build-essential ca-certificates curl \
            clang-22 lld-22 llvm-22 libclang-rt-22-dev libelf1

      - name: Install pgoco
        run: |
          mkdir "$RUNNER_TEMP/pgoco" && cd "$RUNNER_TEMP/pgoco"
          curl --fail --silent --show-error --location "$PGOCO_URL" --output archive.tar.gz
          sha256sum --check <<<"$PGOCO_SHA256  archive.tar.gz"
          tar --extract --strip-components=1 --file archive.tar.gz
          echo "$PWD/bin" >>"$GITHUB_PATH"

      - name: Build plainly
        run: |
          sh -c "$BUILD"
          cp "$PROGRAM" "$RUNNER_TEMP/plain"

      - name: Train, build and check
        run: pgoco build --clean "$CLEAN" --train "$TRAIN" -- "$BUILD"

      - name: Compare
        run: pgoco compare --run "$MEASURE" --min-speedup "$MIN_SPEEDUP" "$RUNNER_TEMP/plain" "$PROGRAM"

      # `pgoco build --profile pgoco.profdata` builds the same program again, with no training.
      - uses: actions/upload-artifact@v4
        with:
          name: profile
          path: pgoco.profdata
