#!/usr/bin/env bash
# Teaches a French default model speech, everyday text and the rare constructions.
#
#     scripts/french/continue.sh CORPORA WORK FIRST MODEL [OPTIONS FOR lambent train]
#
# WORK has the banks of banks.py, and FIRST is the model to continue from, with its folder `accurate`.
set -euo pipefail
corpora=$1 work=$2 first=$3 model=$4
shift 4
PYTHONPATH=$(dirname "$0")/..
export PYTHONPATH
text=$corpora/fr/text

{
  gzip -dc "$text/tatoeba.txt.gz" | grep -v '[?!]'
  gzip -dc "$text/commonvoice.txt.gz" | grep '^[A-Z].*\.$' | awk 'NR % 2'
} >"$work/short.txt"
gzip -dc "$text/sentences.txt.gz" | awk 'NR < 15234' >"$work/long.txt"
python -m french.tagged "$first" "$work"/{short,long}.txt >"$work/tagged.jsonl"
grep -v -- - "$work/short.txt" | awk 'NR % 3 == 1' | python -m doubtful "$first" 80000 >"$work/everyday.txt"
python -m french.everyday "$corpora" "$work" "$first" "$work/cache"
python -m french.rewrite "$corpora/nltk_data/corpora" 22000 "$work"/{tagged,train,sequoia}.jsonl >"$work/rewritten.jsonl"
awk 'NR % 3' "$work/text.txt" >"$work/taught.txt"
lambent train "$work"/{train,train,sequoia,everyday,speech,rewritten}.jsonl --from "$first" --teacher "$first" \
  --text "$work/taught.txt" --tokenized --dev "$work/dev.jsonl" --epochs 4 --rate 0.0012 --dropout 0.2 \
  --cache "$work/cache" -o "$model" "$@"
