#!/bin/sh
# Remakes the part of Inter that the sign-in page carries: Western European text, from normal to bold.
# Run it after updating the font's package. It needs fonttools, with Brotli.
# Then give CARRIED_FONT_PATH a new name, as browsers keep that file for a year.
set -eu
subset=src/app/first-screen/inter-subset.woff2
fonttools varLib.instancer --quiet --no-recalc-timestamp --output "$subset" \
  node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2 wght=400:700
fonttools subset "$subset" --output-file="$subset" --flavor=woff2 --layout-features=kern --name-IDs='*' \
  --unicodes=20-7e,a0-ff,2013,2014,2018,2019,201c,201d,2022,2026
