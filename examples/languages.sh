#!/usr/bin/env bash
# Runs seven languages and pools them, into languages/pooled.
#
#   examples/languages.sh CORPORA FORMS
#
# CORPORA has a folder of CHAT files for each language, and FORMS has Wordbank's by-word downloads.
set -euo pipefail

runs=()
for pair in English:english_american French:french_french Spanish:spanish_european \
  Cantonese:cantonese Mandarin:mandarin_taiwanese Italian:italian Turkish:turkish; do
  language=${pair%:*}
  runs+=("languages/$language")
  lexigrow run online --corpus "$1/$language" --norms "$2/${pair#*:}_ws.csv" \
    --out "languages/$language" --overwrite
done
lexigrow report "${runs[@]}" --out languages/pooled --overwrite
