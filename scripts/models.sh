#!/usr/bin/env bash
# Rebuilds one bundled model, and its accurate counterpart.
#
#     scripts/models.sh nl|fr|en|pl CORPORA OUTPUT [OPTIONS FOR lambent train, such as --device cuda]
#
# CORPORA is a folder with the corpora that the model's card lists, under the names used below. The model is left in
# OUTPUT/model. Run the command again to go on after a break. English also needs WordNet 3.0, in the folder WORDNET or
# where Debian's wordnet-base puts it.
set -euo pipefail
language=$1 corpora=$2 work=$3
shift 3
options=("$@")
scripts=$(dirname "$0")
model=$work/model
mkdir -p "$work"

extract() { lambent extract --quiet "$1" -o "$work/$2.jsonl" "${@:3}"; }

# train FOLDER ARGUMENTS...: a model that is already there is kept.
train() {
  [ -f "$1/model.json" ] || lambent train -o "$1" "${@:2}" --dev "$work/dev.jsonl" --lang "$language" --rate 0.003 \
    --cache "$work/cache" "${options[@]}"
}

case $language in
nl)
  extract "$corpora/nl/alpino/train.zip" train
  extract "$corpora/nl/alpino/dev.zip" dev
  train "$model/accurate" "$work/train.jsonl" --accurate --epochs 14 --dropout 0.3
  train "$model" "$work/train.jsonl" --teacher "$model/accurate" --text "$corpora/nl/text/sentences.txt.gz" \
    --tokenized --layers 3 --epochs 14 --dropout 0.15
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
  python "$scripts/templates.py" "$scripts/french/statements.toml" 1500 |
    python "$scripts/french/statements.py" >"$work/statements.jsonl"
  train "$model" "${banks[@]}" "$work/statements.jsonl" --teacher "$model/accurate" --text "$work/text.txt" \
    --epochs 12 --dropout 0.15
  ;;
en)
  python "$scripts/english/penn_style.py" "$corpora/en/craft/trees.zip" train 165000 >"$work/craft.mrg"
  for name in questions statements; do
    python "$scripts/templates.py" "$scripts/english/$name.toml" 4000 "$corpora/en/gum/trees.zip" >"$work/$name.mrg"
  done
  python "$scripts/english/text.py" "$corpora/en/gum/trees.zip" "${WORDNET:-/usr/share/wordnet}" >"$work/text.txt"
  extract "$corpora/en/ud-ewt/train.conllu.gz" ewt --calculus ccg
  extract "$corpora/en/ud-ewt/dev.conllu.gz" dev --calculus ccg
  for name in craft questions statements; do extract "$work/$name.mrg" "$name"; done
  awk 'NR % 2 == 0' "$work/craft.jsonl" >"$work/half-craft.jsonl"
  train "$model/accurate" "$work"/{ewt,half-craft,questions,statements}.jsonl --accurate --epochs 5 --dropout 0.2
  train "$model" "$work"/{ewt,craft,questions,statements}.jsonl --teacher "$model/accurate" --text "$work/text.txt" \
    --tokenized --epochs 12 --dropout 0.2
  ;;
pl)
  extract "$corpora/pl/ud-lfg/train.conllu.gz" train
  extract "$corpora/pl/ud-lfg/dev.conllu.gz" dev
  python "$scripts/polish/long_sentences.py" "$corpora/pl/ud-lfg/train.conllu.gz" 3000 >"$work/long.conllu"
  extract "$work/long.conllu" long
  gzip -dc "$corpora/pl/text/sentences.txt.gz" | awk 'NR % 2 == 0' | python "$scripts/polish/segment.py" >"$work/text.txt"
  train "$model/accurate" "$work"/{train,long}.jsonl --accurate --hidden 192 --epochs 8 --dropout 0.35
  train "$model" "$work"/{train,long}.jsonl --teacher "$model/accurate" --text "$work/text.txt" --tokenized \
    --epochs 10 --dropout 0.15
  ;;
*)
  echo "usage: $0 nl|fr|en|pl CORPORA OUTPUT" >&2
  exit 2
  ;;
esac
