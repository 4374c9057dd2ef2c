target: en
out: data-bin
subwords: {type: bpe, size: 900}
valid: 0.05
corpora:
  controlled: {reader: tsv, path: sample/controlled.tsv, source: es, task: controlled}
  translate:  {reader: tsv, path: sample/translate.tsv, source: es, task: translate}
  simplify:   {reader: tsv, path: sample/simplify.tsv, source: en, task: simplify}
tests:
  held-out:   {reader: tsv, path: sample/held-out.tsv, source: es}
