#!/usr/bin/env bash
# Teaches a Dutch default model Wikipedia, everyday text and the rare constructions.
#
#     scripts/dutch/continue.sh CORPORA WORK FIRST MODEL [OPTIONS FOR lambent train]
#
# WORK has train.jsonl and dev.jsonl, and FIRST is the model to continue from, with its folder `accurate`.
set -euo pipefail
corpora=$1 work=$2 first=$3 model=$4
shift 4
PYTHONPATH=$(dirname "$0")/..
export PYTHONPATH
text=$corpora/nl/text

gzip -dc "$text"/{tatoeba,commonvoice}.txt.gz >"$work/raw.txt"
python -m doubtful "$first" 90000 <"$work/raw.txt" >"$work/everyday.txt"
python -m dutch.banks "$corpora" "$work" "$first" "$work/cache"
lambent parse --model "$first" --lines -i "$work/raw.txt" -o "$work/short.jsonl"
lambent parse --model "$first" --tokenized -i "$text/sentences.txt.gz" -o "$work/long.jsonl"
python -m dutch.rewrite "$corpora/nltk_data/corpora" 32000 "$work"/{train,short,long}.jsonl >"$work/rewritten.jsonl"
lambent train "$work"/{train,more,lassy,everyday,rewritten}.jsonl --from "$first" --teacher "$first" \
  --text "$work/text.txt" --tokenized --dev "$work/dev.jsonl" --epochs 5 --rate 0.0012 --dropout 0.2 \
  --cache "$work/cache" -o "$model" "$@"
