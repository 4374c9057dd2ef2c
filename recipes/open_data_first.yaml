# The first stage of open_data.sh: the corpora as they are, tagged by ARI.
target: en
out: data-bin
subwords: {type: bpe, size: 5000}
max_length: 100
valid: 0
corpora:
  tatoeba:     {reader: moses, path: corpora/mt/Tatoeba/Tatoeba.en-es, source: es, task: translate, grades: ari, untagged: 0.5, valid: 1000}
  europarl:    {reader: moses, path: corpora/mt/Europarl/Europarl.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  wmt-news:    {reader: moses, path: corpora/mt/WMT-News/WMT-News.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  python-docs: {reader: moses, path: corpora/mt/PythonDocs/PythonDocs.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  oldi-seed:   {reader: moses, path: corpora/mt/OLDI-Seed/OLDI-Seed.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  mt-geneval:  {reader: moses, path: corpora/mt/MT-GenEval/MT-GenEval.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  ntrex:       {reader: moses, path: corpora/mt/NTREX/NTREX.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  xquad:       {reader: moses, path: corpora/mt/XQuAD/XQuAD.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  pud:         {reader: moses, path: corpora/mt/PUD/PUD.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  cocoa-mt:    {reader: moses, path: corpora/mt/CoCoA-MT/CoCoA-MT.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  storybooks:  {reader: moses, path: corpora/mt/Storybooks/Storybooks.en-es, source: es, task: translate, grades: ari, untagged: 0.3}
  asset:       {reader: asset, path: corpora/simplification/asset/dataset/asset.valid, valid: 300}
  turkcorpus:  {reader: turkcorpus, path: corpora/simplification/turkcorpus/tune.truecase.detok}
  wikisplit-a: {reader: wikisplit, path: corpora/simplification/wiki-split/tune.tsv}
  wikisplit-b: {reader: wikisplit, path: corpora/simplification/wiki-split/validation.tsv}
  wikisplit-c: {reader: wikisplit, path: corpora/simplification/wiki-split/test.tsv}
  tico-dev:    {reader: simple-tico19, path: corpora/test/simple-tico19, source: es, valid: 0.3}
  tico-dev-mt: {reader: simple-tico19, path: corpora/test/simple-tico19, source: es, to: original, task: translate, grades: ari, untagged: 0.3}
  tico-dev-en: {reader: simple-tico19, path: corpora/test/simple-tico19, source: en}
tests:
  tico:         {reader: simple-tico19, path: corpora/test/simple-tico19, source: es}
  tatoeba-test: {reader: moses, path: corpora/mt/Tatoeba-Challenge/Tatoeba-Challenge.en-es, source: es}
  flores:       {reader: moses, path: corpora/mt/FLORES/FLORES.en-es, source: es}
  asset-test:   {reader: asset, path: corpora/test/asset/dataset/asset.test}
