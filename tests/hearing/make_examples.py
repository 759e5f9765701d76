"""Prints hearing/english.examples. The one argument is the path of bench_hearing."""
import sys

import numpy as np

import voices

# Everyday words that might be taken for a colour. They give the five words their rivals.
RIVALS = """yes yeah no oh okay right wait what who you two three four go so now here there me
see clean mean please great grey do new true too through hello well fellow let dead said bed head
bread ready that and then one wild skip sorry thanks look wow nice good when where oh-no
    you-know keep really
again move hurry slowly bring dream rule fall floor""".split()

# flite has only four speakers, so each is also heard with a longer and a shorter throat.
SPEAKERS = [(voice, stretch) for voice in voices.FLITE for stretch in (0.9, 1, 1.1)]
SPEAKERS += [(voice, 1) for voice in voices.TEACHING + voices.TUNING if voice not in voices.FLITE]


def said(speaker, text):
    return voices.resample(voices.say(speaker[0], text), voices.RATE * speaker[1])


def examples(word, sounds):
    pause = np.zeros(2 * voices.RATE)
    sound = 0.05 * np.concatenate([part for sound in sounds for part in (pause, sound)] + [pause])
    return voices.run([sys.argv[1], "--learn", word], sound)


for word, text in zip(voices.WORDS, voices.ENGLISH):
    print(examples(word, [said(speaker, text) for speaker in SPEAKERS]), end="")
print(examples("other", [said(SPEAKERS[(5 * i + 11 * k) % len(SPEAKERS)], text)
                         for i, text in enumerate(RIVALS) for k in range(4)]), end="")
