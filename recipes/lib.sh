# shellcheck shell=bash
# What all recipes share. A recipe sources this file, sets `out`, and calls `parse`.

set -euo pipefail
shopt -s inherit_errexit 2>/dev/null || true # bash 3 has no such option

recipes=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(dirname "$recipes")
if [[ -x $root/.venv/bin/ccmt ]]; then PATH=$root/.venv/bin:$PATH; fi
export PYTHONUNBUFFERED=1

say() { printf '%s\n' "$*" >&2; }
die() { say "Error: $*" && exit 1; }

# parse "NAME..." ARG...: set the variable NAME from each `--NAME VALUE`.
# --help prints the comment that opens the recipe.
parse() {
  local names=" $1 "
  shift
  while (($#)); do
    if [[ $1 == --help || $1 == -h ]]; then
      sed -n '2,/^$/s/^# \{0,1\}//p' "$0"
      exit 0
    fi
    [[ $1 == --* && $names == *" ${1#--} "* ]] || die "unknown option $1; see --help"
    (($# > 1)) || die "$1 needs a value"
    printf -v "${1#--}" %s "$2"
    shift 2
  done
  command -v ccmt >/dev/null || die "ccmt is not installed; run make install"
  plugin=(--user-dir "$(ccmt user-dir)" --task ccmt --num-workers 0)
  mkdir -p "${out:?}"
  out=$(cd "$out" && pwd)
}

# logged LOG COMMAND...: append the command's output to LOG; show its end on failure.
logged() {
  local log=$1
  shift
  "$@" >>"$log" 2>&1 || {
    tail -n 5 "$log" | cut -c 1-400 >&2
    die "$1 failed; see $log"
  }
}

# build CONFIG: make $out/data-bin, unless this config has made it already.
build() {
  cmp -s "$1" "$out/data-bin/config.yaml" && return
  [[ ! -e $out/checkpoints ]] || die "$out holds a model of other data; use another --out"
  say "Building $out/data-bin"
  cp "$1" "$out/config.yaml"
  ccmt-prep build "$out/config.yaml" >&2
}

# train FLAG...: train into $out/checkpoints, from the last checkpoint if there is one.
train() {
  local folder=$out/checkpoints
  mkdir -p "$folder"
  [[ -e $folder/flags ]] || printf '%s\n' "$@" >"$folder/flags"
  printf '%s\n' "$@" | cmp -s - "$folder/flags" ||
    die "$out holds a model with other settings; use another --out"
  [[ -e $folder/finished ]] && return
  say "Training; progress is in $out/train.log"
  logged "$out/train.log" fairseq-train "$out/data-bin" "${plugin[@]}" \
    --criterion ccmt_multitask --save-dir "$folder" --no-epoch-checkpoints \
    --distributed-world-size 1 --log-format simple "$@"
  touch "$folder/finished"
}

# generate SUBSET GRADE FLAG...: decode with the last checkpoint, unless that is done,
# and print the output file's path. The grade `oracle` keeps each line's own tag.
generate() {
  local subset=$1 grade=$2 file=$out/generated/$1.$2.txt
  shift 2
  if [[ ! -e $file ]]; then
    say "Generating $subset at grade $grade"
    [[ $grade == oracle ]] || set -- --target-grade "$grade" "$@"
    mkdir -p "$out/generated"
    rm -f "$file.part"
    logged "$file.part" fairseq-generate "$out/data-bin" "${plugin[@]}" \
      --path "$out/checkpoints/checkpoint_last.pt" --gen-subset "$subset" \
      --scoring ccmt --beam 5 --no-progress-bar "$@"
    mv "$file.part" "$file"
  fi
  printf '%s\n' "$file"
}

# figure NAME FILE: one figure of the scorer's closing line in a generated file.
figure() { sed -n "/^Generate /s/.*\"$1\": \([^,]*\),.*/\1/p" "$2"; }

# ladder SUBSET ROW GRADE...: one source, and its output at each grade.
ladder() {
  local subset=$1 row=$2 grade
  shift 2
  printf '\n%-9s %s\n' source "$(sed -n "$((row + 1))p" "$out/data-bin/text/$subset.src")"
  for grade; do
    printf '%-9s %s\n' "grade $grade" \
      "$(awk -F '\t' -v id="D-$row" '$1 == id { print $3 }' "$out/generated/$subset.$grade.txt")"
  done
}
