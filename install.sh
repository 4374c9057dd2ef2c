#!/usr/bin/env bash
# Make .venv with the package, editable, and every extra. `make install` runs this.
# Usage: install.sh [PYTHON]

set -euo pipefail
cd "$(dirname "$0")"

[[ -x .venv/bin/python ]] || "${1:-python3}" -m venv .venv
pip=(.venv/bin/python -m pip --disable-pip-version-check)

# pip 24.1 and later refuse the metadata of omegaconf 2.0, which fairseq needs.
"${pip[@]}" install --quiet 'pip>=23.2,<24.1' wheel

# Without an NVIDIA GPU, prefer torch's CPU build: the CUDA one is several GB larger.
# pip's own sources may have it; PyTorch's index does; failing both, any build serves.
torch=torch==2.13.0
if ! "${pip[@]}" show --quiet torch 2>/dev/null; then
  if [[ $(uname) == Linux ]] && ! command -v nvidia-smi >/dev/null; then
    "${pip[@]}" install --quiet "$torch+cpu" 2>/dev/null ||
      "${pip[@]}" install --quiet --retries 1 "$torch+cpu" \
        --extra-index-url https://download.pytorch.org/whl/cpu ||
      "${pip[@]}" install --quiet $torch
  fi
fi

echo "Installing fairseq-ccmt; compiling fairseq takes a minute or two" >&2
"${pip[@]}" install --quiet --editable '.[dev]'
