#!/bin/sh
# How mpstore 0.1.0 made ../0001-sheets.sql from these made-up sheets. Run in a copy of this folder.
set -e
export MPSTORE_DB=store.db MPSTORE_USER=ana
mkdir first
sed 's/,72,/,27,/; /Q5/d' field.csv >first/field.csv
sed 's/PP,18/PP,8/' tally.csv >first/tally.csv
sed 's/PP,6/PP,six/' mended.csv >first/mended.csv
sed 's/50,21,/50,12,/' wide.csv >first/wide.csv

mpstore init
mpstore import sites sites.csv
mpstore import quadrants first/field.csv --column shape:fibre=fibres
mpstore import quadrants field.csv --column shape:fibre=fibres --update
mpstore import blanks blanks.csv
mpstore import blanks undone.csv
mpstore undo
mpstore import polymers first/tally.csv
mpstore import polymers tally.csv --update
mpstore import polymers grown-1.csv
mpstore import polymers grown-2.csv
mpstore import polymers first/mended.csv --skip-invalid
sed -i 's/PP,six/PP,6/' mended.rejected.csv
mpstore import polymers mended.rejected.csv
mpstore log polymers Cove PE=4 PP=2 --campaign spring --quadrant Q2
mpstore import polymers typed-up.csv
mpstore campaign add autumn
mpstore import polymers particles.csv --counts --min-score 0.7
mpstore import items items.csv
mpstore import groups groups.csv
mpstore import surveys first/wide.csv
mpstore import surveys wide.csv --update
mpstore import surveys long.csv
mpstore import surveys 2018.csv 2019.csv
mpstore import surveys found.csv
mpstore import tallies tallies.csv
mpstore edit quadrant North Q1 count=66
mpstore remove quadrant North Q4
mpstore edit identification North PET Q2 polymer=PES
mpstore remove identification North PA Q2
mpstore edit survey North 2022-05-01 G27=33
mpstore remove survey Cove 2022-07-01
mpstore site remove Unused --with-records
mpstore campaign edit autumn --name fall
mpstore site merge Sout South
mpstore site rename North "North Beach"
python3 -c 'import sqlite3; print(*sqlite3.connect("store.db").iterdump(), sep="\n")' >store.sql
