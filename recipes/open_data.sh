#!/usr/bin/env bash
# Train a small ccmt_lstm on open corpora, and score it on Simple TICO-19.
# It takes about 90 minutes on two cores. Run it again to resume.
#
#   --data DIR     the corpora, laid out as docs/results.md says (default ../shared/data)
#   --out DIR      where everything goes (default runs/open_data)
#   --updates N    how long to train (default 7000)

# shellcheck source=recipes/lib.sh
source "$(dirname "$0")/lib.sh"
data=$root/../shared/data out=$root/runs/open_data updates=7000
parse "data out updates" "$@"
[[ -d $data/mt ]] || die "no corpora in $data; give --data, and see docs/results.md"

ln -sfn "$(cd "$data" && pwd)" "$out/corpora"
build "$recipes/open_data.yaml"

train --arch ccmt_lstm --encoder-layers 1 --encoder-embed-dim 256 \
  --encoder-hidden-size 256 --share-all-embeddings --dropout 0.1 \
  --label-smoothing 0.1 --max-tokens 2000 --clip-norm 1 \
  --optimizer adam --adam-betas '(0.9, 0.98)' --lr 6e-3 \
  --lr-scheduler polynomial_decay --warmup-updates 200 \
  --total-num-update "$updates" --max-update "$updates" \
  --save-interval-updates 500 --keep-interval-updates 1

