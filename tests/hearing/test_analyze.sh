#!/usr/bin/env bash
# `analyze --listen` on the sample's first seconds, with a synthetic voice, silence, and no sound.
set -euo pipefail
stacko=$1 samples=$2
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
cd "$home"
export XDG_CONFIG_HOME=$home XDG_STATE_HOME=$home LANGUAGE=en

# dub OUT FFMPEG_ARGUMENT...: the second input is the sound.
dub() {
    ffmpeg -v error -i "$samples/short.mp4" "${@:2}" -t 3 -c:v copy "$1"
}

# expect WARNINGS PATTERN ARGUMENT...
expect() {
    "$stacko" analyze --players 3 "${@:3}" >said 2>warned
    if [ "$(grep -c 'sound track' warned)" != "$1" ] || ! cat said warned | grep -q "$2"; then
        echo "analyze ${*:3}: expected $1 warnings and '$2', but got:" && cat said warned && exit 1
    fi
}

espeak-ng -v en-us -w call.wav 'UNO! Green!'
dub call.mp4 -i call.wav -af adelay=1200,apad
dub silent.mp4 -f lavfi -i anullsrc

expect 0 '0:02\..*I heard UNO and green' call.mp4 --listen
expect 0 'still standing' call.mp4
if grep UNO said; then exit 1; fi
expect 1 'is silent' --listen silent.mp4
expect 1 'no sound track' "$samples/short.mp4" --to 1.5 --listen
