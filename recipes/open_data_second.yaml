# The second stage of open_data.sh: the same vocabulary and held-out sets as the first,
# with pairs in which the tag alone chooses between versions of one source.
target: en
out: data-bin
subwords: {from: first/data-bin}
max_length: 100
valid: 0
corpora:
  tatoeba:     {reader: moses, path: corpora/mt/Tatoeba/Tatoeba.en-es, source: es, task: translate, grades: ari, untagged: 0.5, valid: 1000}
  europarl:    {reader: moses, path: corpora/mt/Europarl/Europarl.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  wmt-news:    {reader: moses, path: corpora/mt/WMT-News/WMT-News.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  oldi-seed:   {reader: moses, path: corpora/mt/OLDI-Seed/OLDI-Seed.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  mt-geneval:  {reader: moses, path: corpora/mt/MT-GenEval/MT-GenEval.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  ntrex:       {reader: moses, path: corpora/mt/NTREX/NTREX.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  xquad:       {reader: moses, path: corpora/mt/XQuAD/XQuAD.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  pud:         {reader: moses, path: corpora/mt/PUD/PUD.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  cocoa-mt:    {reader: moses, path: corpora/mt/CoCoA-MT/CoCoA-MT.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  storybooks:  {reader: moses, path: corpora/mt/Storybooks/Storybooks.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  tico-dev:    {reader: simple-tico19, path: corpora/test/simple-tico19, source: es, valid: 0.3}
  asset:       {reader: asset, path: corpora/simplification/asset/dataset/asset.valid, valid: 300}

  tico-nearest:   {reader: simple-tico19, path: corpora/test/simple-tico19, source: es, grades: nearest}
  wikisplit-en:   {reader: wikisplit, path: corpora/simplification/wiki-split/tune.tsv, grades: nearest}
  wikisplit-es-a: {reader: wikisplit, path: corpora/simplification/wiki-split/tune.tsv, source: es, silver: apertium, grades: nearest}
  wikisplit-es-b: {reader: wikisplit, path: corpora/simplification/wiki-split/validation.tsv, source: es, silver: apertium, grades: nearest}
  wikisplit-es-c: {reader: wikisplit, path: corpora/simplification/wiki-split/test.tsv, source: es, silver: apertium, grades: nearest}
  asset-es:       {reader: asset, path: corpora/simplification/asset/dataset/asset.valid, source: es, silver: apertium, grades: nearest}
  europarl-split: {reader: moses, path: corpora/mt/Europarl/Europarl.en-es, source: es, silver: clauses, grades: nearest}
  wmt-news-split: {reader: moses, path: corpora/mt/WMT-News/WMT-News.en-es, source: es, silver: clauses, grades: nearest}
  oldi-seed-split: {reader: moses, path: corpora/mt/OLDI-Seed/OLDI-Seed.en-es, source: es, silver: clauses, grades: nearest}
  mt-geneval-split: {reader: moses, path: corpora/mt/MT-GenEval/MT-GenEval.en-es, source: es, silver: clauses, grades: nearest}
  ntrex-split: {reader: moses, path: corpora/mt/NTREX/NTREX.en-es, source: es, silver: clauses, grades: nearest}
  pud-split: {reader: moses, path: corpora/mt/PUD/PUD.en-es, source: es, silver: clauses, grades: nearest}
tests:
  tico:         {reader: simple-tico19, path: corpora/test/simple-tico19, source: es}
  tatoeba-test: {reader: moses, path: corpora/mt/Tatoeba-Challenge/Tatoeba-Challenge.en-es, source: es}
  flores:       {reader: moses, path: corpora/mt/FLORES/FLORES.en-es, source: es}
  asset-test:   {reader: asset, path: corpora/test/asset/dataset/asset.test}
