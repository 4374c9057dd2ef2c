#!/usr/bin/env bash
# Train a small ccmt_lstm on open corpora, and score it on Simple TICO-19.
# It takes about 90 minutes on two cores, and needs Apertium. Run it again to resume.
#
#   --data DIR     the corpora, laid out as docs/results.md says (default ../shared/data)
#   --out DIR      where everything goes (default runs/open_data)

# shellcheck source=recipes/lib.sh
source "$(dirname "$0")/lib.sh"
data=$root/../shared/data out=$root/runs/open_data
parse "data out" "$@"
[[ -d $data/mt ]] || die "no corpora in $data; give --data, and see docs/results.md"
command -v apertium >/dev/null || die "install the packages apertium and apertium-eng-spa"

# stage NAME FLAG...: build open_data_NAME.yaml in $out, and train on it.
stage() {
  mkdir -p "$out"
  ln -sfn "$(cd "$data" && pwd)" "$out/corpora"
  build "$recipes/open_data_$1.yaml"
  train --arch ccmt_lstm --encoder-layers 1 --encoder-embed-dim 256 \
    --encoder-hidden-size 256 --share-all-embeddings --dropout 0.1 \
    --label-smoothing 0.1 --max-tokens 2000 --clip-norm 1 \
    --optimizer adam --adam-betas '(0.9, 0.98)' --lr-scheduler polynomial_decay \
    --save-interval-updates 500 --keep-interval-updates 1 "${@:2}"
}

# First learn to translate; then, on other pairs, to obey the tag.
out=$out/first stage first --lr 6e-3 --warmup-updates 200 \
  --total-num-update 7000 --max-update 2500
stage second --grade-signal --lr 4e-3 --warmup-updates 50 \
  --total-num-update 3000 --max-update 3000 \
  --finetune-from-model "$out/first/checkpoints/checkpoint_last.pt"

decode() { generate "$@" --max-tokens 4000 --max-len-a 1.2 --max-len-b 20; }

# The fixed protocol's grade is the one with the best SARI on held-out dev documents.
fixed=$(
  for grade in 3 5 7 9 11; do
    file=$(decode valid $grade --tasks controlled)
    echo "$(figure sari "$file") $grade"
  done | LC_ALL=C sort -rn | awk 'NR == 1 { print $2 }'
)
systems=()
for grade in none oracle $(printf '%s\n' 3 7 11 "$fixed" | sort -nu); do
  decode tico "$grade" >/dev/null
  systems+=(--generated "tico.$grade.txt")
done
tatoeba=$(decode tatoeba-test none)

cd "$out/generated"
text=../data-bin/text/tico
{
  echo "Simple TICO-19 test, Spanish originals to simplified English. tico.none is plain"
  echo "translation, tico.oracle uses each reference's grade, and the fixed grade is $fixed."
  ccmt score --hyp $text.pseudo-source "${systems[@]}" --ref $text.ref0 \
    --src $text.pseudo-source
  printf '\nBLEU on held-out Tatoeba: %.5s\n' "$(figure bleu "$tatoeba")"
  for row in 0 700 1400; do ladder tico $row none 11 7 3; done
} >../results.txt.part
mv ../results.txt.part ../results.txt
cat ../results.txt
