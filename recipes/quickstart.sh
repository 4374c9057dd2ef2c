#!/usr/bin/env bash
# Build, train, generate at three grades and score, on a small model-written sample.
#
#   --out DIR    where everything goes (default runs/quickstart)

# shellcheck source=recipes/lib.sh
source "$(dirname "$0")/lib.sh"
out=$root/runs/quickstart
parse out "$@"

python "$recipes/sample/make_sample.py" "$out/sample"
build "$recipes/quickstart.yaml"
train --arch ccmt_lstm --encoder-layers 1 --encoder-embed-dim 64 \
  --encoder-hidden-size 128 --dropout 0.1 --batch-size 32 --clip-norm 1 \
  --optimizer adam --lr 0.01 --lr-scheduler polynomial_decay --warmup-updates 20 \
  --total-num-update 800 --max-update 800 --validate-interval 5 --save-interval 5

for grade in 3 7 11; do generate held-out $grade >/dev/null; done
oracle=$(generate held-out oracle)

echo
echo "Sentences that training never saw:"
for row in 0 3 6; do ladder held-out $row 11 7 3; done

echo
echo "All held-out sentences, each at its reference's grade:"
cd "$out"
text=data-bin/text/held-out
ccmt score --generated "${oracle#"$out"/}" --ref $text.ref0 --src $text.pseudo-source \
  --grades $text.grades

echo
echo "This model is a demonstration. It knows only the few phrases of its model-written"
echo "sample, so its scores say nothing of real text. To train a real one, see docs/."
