#!/usr/bin/env bash
# Rebuilds one bundled model, and its accurate counterpart.
#
#     scripts/models.sh nl|fr|en|pl|mul CORPORA OUTPUT [OPTIONS FOR lambent train, such as --device cuda]
#
# CORPORA is a folder with the corpora that the model's card lists, under the names used below. The model is left in
# OUTPUT/model. Run the command again to go on after a break. 
#
# A default model is trained in two rounds: a first one, and a second that continues from it with more kinds of text.
# The bundled ones continue from those of lambent 0.2, whose first round had other data, so a rebuild differs.
set -euo pipefail
language=$1 corpora=$2 work=$3
shift 3
options=("$@")
scripts=$(dirname "$0")
export NLTK_DATA=${NLTK_DATA:-$corpora/nltk_data}
model=$work/model first=$work/first-default
mkdir -p "$work"

extract() { lambent extract --quiet "$1" -o "$work/$2.jsonl" "${@:3}"; }

# train FOLDER ARGUMENTS...: a model that is already there is kept.
train() {
  [ -f "$1/model.json" ] || lambent train --rate 0.003 -o "$1" "${@:2}" --dev "$work/dev.jsonl" --lang "$language" \
    --cache "$work/cache" "${options[@]}"
}

# The second round finds the teacher inside the first model.
link_teacher() { ln -sfn ../model/accurate "$first/accurate"; }

# many_languages FOLDER: one accurate model over all treebanks, in which the small German and Swedish ones count double.
many_languages() {
  python "$scripts/multilingual/trees.py" "$corpora" "$work/trees"
  for path in "$work"/trees/{train,held}/*.conllu; do lambent extract --quiet "$path" -o "${path%.conllu}.jsonl"; done
  cat "$work"/trees/held/{cs,hr,fi,da}.jsonl >"$work/dev.jsonl"
  language=mul train "$1" "$work"/trees/train/*.jsonl "$work"/trees/train/{de,sv}.jsonl --accurate --epochs 5 --dropout 0.25
}

case $language in
nl)
  extract "$corpora/nl/alpino/train.zip" train
  extract "$corpora/nl/alpino/dev.zip" dev
  train "$model/accurate" "$work/train.jsonl" --accurate --epochs 14 --dropout 0.3
  train "$first" "$work/train.jsonl" --teacher "$model/accurate" --text "$corpora/nl/text/sentences.txt.gz" \
    --tokenized --layers 3 --epochs 14 --dropout 0.15
  link_teacher
  "$scripts/dutch/continue.sh" "$corpora" "$work" "$first" "$model" "${options[@]}"
  heads=(lambent train "$work/train.jsonl" --cache "$work/cache")
  "${heads[@]}" --tagger constructive --merges 200 --epochs 7 --dropout 0.3 -o "$model"
  "${heads[@]}" --splitter -o "$model"
  "${heads[@]}" --tagger constructive --hidden 64 --epochs 2 -o "$model/accurate"
  "${heads[@]}" --splitter --hidden 64 --epochs 1 -o "$model/accurate"
  ;;
fr)
  # A first teacher helps to label the part of Sequoia that TLGbank lacks. TLGbank itself counts double.
  python "$scripts/french/banks.py" "$corpora" "$work"
  train "$work/first" "$work/train.jsonl" --accurate --layers 1 --epochs 14 --dropout 0.3
  python "$scripts/french/banks.py" "$corpora" "$work" --teacher "$work/first" --cache "$work/cache"
  banks=("$work/train.jsonl" "$work/train.jsonl" "$work/sequoia.jsonl")
  gzip -dc "$corpora/fr/text/sentences.txt.gz" | awk 'NR < 15234 || (NR - 15233) % 8 == 0' >"$work/text.txt"
  train "$model/accurate" "${banks[@]}" --accurate --epochs 12 --dropout 0.35
  train "$first" "${banks[@]}" --teacher "$model/accurate" --text "$work/text.txt" --epochs 12 --dropout 0.15
  link_teacher
  "$scripts/french/continue.sh" "$corpora" "$work" "$first" "$model" "${options[@]}"
  ;;
en)
  # The banks include the bundled models' own labels, and both models continue from those.
  bundled=$scripts/../src/lambent/languages/en/model
  python "$scripts/english/banks.py" "$corpora" "$work"
  awk 'NR % 3 == 0' "$work/everyday.jsonl" >"$work/some-everyday.jsonl"
  train "$model/accurate" "$work"/{ewt,gum,craft,childes,rewritten}.jsonl --from "$bundled/accurate" --epochs 3 \
    --rate 0.0007 --dropout 0.2
  train "$model" "$work"/{ewt,ewt,gum,gum,craft,childes,atis,taught,taught,some-everyday,rewritten}.jsonl \
    --from "$bundled" --epochs 5 --rate 0.002 --dropout 0.22
  ;;
pl)
  segment() { gzip -dc "$corpora/pl/text/$1.txt.gz" | awk "$2" | python "$scripts/polish/segment.py"; }
  many_languages "$work/many"
  python "$scripts/polish/long_sentences.py" "$corpora/pl/ud-lfg/train.conllu.gz" 1500 >"$work/grown.conllu"
  python "$scripts/multilingual/polish.py" "$corpora" "$work/trees" "$work/grown.conllu" "$work"
  for name in train dev long old slavic; do extract "$work/$name.conllu" "$name"; done
  head -n 500 "$work/long.jsonl" >"$work/some-long.jsonl"
  train "$model/accurate" "$work"/{train,train,train,some-long,old,slavic}.jsonl --from "$work/many" --epochs 3 \
    --rate 0.002 --dropout 0.25
  segment sentences 'NR % 2 == 0' >"$work/text.txt"
  train "$first" "$work"/{train,long}.jsonl --teacher "$model/accurate" --text "$work/text.txt" --tokenized \
    --epochs 10 --dropout 0.15
  { segment sentences 'NR % 7 == 1' && segment commonvoice 'NR % 16 == 0'; } >"$work/text.txt"
  train "$model" "$work"/{train,train,some-long,old}.jsonl --from "$first" --teacher "$model/accurate" \
    --text "$work/text.txt" --tokenized --epochs 5 --rate 0.0015 --dropout 0.15
  ;;
mul)
  many_languages "$model/accurate"
  python "$scripts/multilingual/words.py" "$work/trees" "$model/accurate"
  ;;
*)
  echo "usage: $0 nl|fr|en|pl|mul CORPORA OUTPUT" >&2
  exit 2
  ;;
esac
