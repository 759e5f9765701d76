"""Synthetic voices in a simulated room, for measuring how well the referee hears."""
import functools
import hashlib
import io
import shutil
import subprocess
import tempfile
import wave
from pathlib import Path

import numpy as np

RATE = 16000
WORDS = ["red", "blue", "green", "yellow", "uno"]
ENGLISH = ["red", "blue", "green", "yellow", "oono"]
# No Mongolian synthesiser is packaged, so the Kazakh one reads the Mongolian words.
MONGOLIAN = ["улаан", "цэнхэр", "ногоон", "шар", "уно"]

# The built-in examples are from FLITE, TEACHING and TUNING. Thresholds were chosen on those, each
# time with the voice left out of the examples, and on STOCK. MEASURING served for neither.
FLITE = ["flite:slt", "flite:rms", "flite:awb", "flite:kal16"]
TEACHING = """en-us+adam en-us+Alicia en+Alex en-us+anika en-us+benjamin en+caleb en-us+klatt3
    en-gb-x-rp+m8 en-us+Gene en+steph2 en-029+Lee en-gb-scotland+rob en-us+iven en-us-nyc+zac
    en-us+quincy en+shelby en-us+AnxiousAndy en+Diogo en-us+Gene2 en-us+Henrique en+Marco
    en-us+Nguyen en-us+RicishayMax en-us+Storm en-us+Tweaky en-us+announcer en+boris en-us+croak
    en-us+ed en+gustave en-us+iven3 en-029+kaukovalta en-us+klatt4 en+klatt5 en-us+marcelo
    en-gb-x-gbclan+michel en-us+miguel en-gb-x-gbcwmd+pablo en-us+pedro
    en-gb-scotland+sandro""".split()
TUNING = FLITE + """en-us+m1 en-us+m3 en-us+m5 en-us+f1 en-us+f3 en-us+f5 en+m7 en+f2 en-us+klatt
    en-us+Andy en+Annie en-us+david en-gb-x-rp+linda en-us+max en-029+paul en-us+steph
    en-gb-scotland+m2 en-us+belinda en+robert en-us-nyc+Mike""".split()
STOCK = """en-us en en-us+antonio en-us+m4 en-us+m6 en-us+Jacky en-us+f4 en+Mario en+grandpa
    en-us+klatt2 en-us+Andrea en+Denis en-us+edward en-gb-x-rp+aunty en-us+john en-029+norbert
    en-us+Michael en-gb-scotland+steph3 en-us+grandma en-us-nyc+travis en-us+Hugo
    en+victor""".split()
ACCENTS = "en-us en en-gb-x-rp en-us en-gb-scotland en-029 en-us-nyc en-gb-x-gbclan".split()
MEASURING = [f"{ACCENTS[i % len(ACCENTS)]}+random{i}" for i in range(24)]

TABLE_TALK = """Whose turn is it now? Careful, that one is holding everything up. I
    think it is going
to fall. Can somebody pass the biscuits? You know, we played this last summer. Do not
    bump the table!
That was close. Is there any tea left? Try the one in the middle. No, the other side. Hurry up, we
have not got all night. Hello, who is at the door? I am ready when you are. She said it was a dream.
Bring the bread over here. He threw it on the floor. Well done. Oh no! What time does the bus leave?
The dog needs a walk after this. My hands are shaking. Let me have a look. It is leaning
    to the left.
We agreed on one hand only. Go ahead. That is not fair. Great move. Who knows? Follow the rules.
I will do the dishes tomorrow. Have you seen my glasses? It is true. Yes. Right. Okay. Wait. Again.
Really? Good. Nearly. Slowly. Your go. Bad luck. Mind your elbow. Keep still, everybody."""
SENTENCES = [s.strip() for s in " ".join(TABLE_TALK.split()).replace("?", "?|").replace("!", "!|")
             .replace(".", ".|").split("|") if s.strip()]

CACHE = Path(tempfile.gettempdir()) / "stacko-voices"


def resample(sound, rate):
    count = round(len(sound) * RATE / rate)
    return np.fft.irfft(np.fft.rfft(sound)[:count // 2 + 1], count) * count / len(sound)


def read_wav(source):
    with wave.open(source) as file:
        sound = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
        return resample(np.pad(sound, (0, -len(sound) % 4410)), file.getframerate())


def trimmed(sound):
    loud = np.flatnonzero(np.abs(sound) > 0.02 * np.abs(sound).max())
    return sound[loud[0]:loud[-1] + 1]


def random_variant(number):
    """A man, a woman or a child, as a variant file of espeak-ng."""
    rng = np.random.default_rng(number)
    pitch, throat = np.array([(95, 100), (185, 115), (240, 128)][number % 3]) * rng.uniform(
        [0.8, 0.93], [1.2, 1.07])
    return "\n".join([
        f"name random{number}", "language variant", f"pitch {pitch:.0f} {1.4 * pitch:.0f}",
        *(f"formant {i} {throat * rng.uniform(0.95, 1.05):.0f} {rng.integers(75, 115)} "
          f"{rng.integers(90, 150)}" for i in range(1, 6)),
        f"flutter {rng.integers(8)}", f"roughness {rng.integers(4)}",
        f"consonants {rng.integers(70, 130)} {rng.integers(70, 130)}", ""])


@functools.cache
def espeak_home():
    """A copy of espeak-ng's data that has the random variants too."""
    version = subprocess.check_output(["espeak-ng", "--version"], text=True)
    data = CACHE / "espeak-ng-data"
    shutil.copytree(version.split("Data at:")[1].strip(), data, dirs_exist_ok=True)
    for number in range(len(MEASURING)):
        (data / "voices" / "!v" / f"random{number}").write_text(random_variant(number))
    return CACHE


def say(voice, text, pace=1.0, pitch=1.0):
    """The words at unit power, with no silence around them."""
    kept = CACHE / (hashlib.sha256(repr((voice, text, pace, pitch)).encode()).hexdigest() + ".npy")
    if kept.exists():
        return np.load(kept)
    if voice.startswith("flite:"):
        command = ["flite", "-voice", voice[6:], "--setf", f"duration_stretch={1.1 / pace}",
                   "--setf", f"f0_shift={pitch}", "-o", "/dev/stdout", "-t", text]
    else:
        command = ["espeak-ng", f"--path={espeak_home()}", "-v", voice,
                   "-s", str(round(160 * pace)),
                   "-p", str(round(50 + 100 * (pitch - 1))), "--stdout", text]
    sound = trimmed(read_wav(io.BytesIO(subprocess.run(command, check=True,
                                                       capture_output=True).stdout)))
    CACHE.mkdir(exist_ok=True)
    np.save(kept, at_unit_power(sound).astype(np.float32))
    return np.load(kept)


def at_unit_power(sound):
    return sound / np.sqrt(np.mean(sound ** 2))


def in_room(sound, rng):
    """Adds echoes that die away in 0.25 to 0.5 s, and are 6 to 12 dB below the direct sound."""
    time = np.arange(RATE // 3) / RATE
    response = rng.normal(size=len(time)) * 10 ** (-3 * time / rng.uniform(0.25, 0.5))
    response[:80] = 0
    response *= 10 ** (-rng.uniform(6, 12) / 20) / np.linalg.norm(response)
    response[0] = 1
    size = 1 << (len(sound) + len(time)).bit_length()
    echoed = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))
    return echoed[:len(sound) + len(time)] / np.linalg.norm(response)


def room_noise(count, rng):
    """Pink above 100 Hz, at unit power."""
    size = 1 << count.bit_length()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    spectrum = np.fft.rfft(rng.normal(size=size)) / np.sqrt(np.maximum(hertz, 100))
    return at_unit_power(np.fft.irfft(spectrum)[:count])


def talk(count, voices, rng):
    """One sentence after another, none of which names a colour."""
    parts = []
    while sum(map(len, parts)) < count + RATE:
        sentence = rng.integers(len(SENTENCES))
        voice = voices[(5 * sentence + rng.integers(3)) % len(voices)]
        parts += [say(voice, SENTENCES[sentence]), np.zeros(rng.integers(RATE // 10, RATE // 2))]
    start = rng.integers(RATE)
    return np.concatenate(parts)[start:start + count]


def background(count, voices, rng):
    """Room noise and one to four people talking, half of the power each, at unit power."""
    chatter = sum(talk(count, voices, rng) for _ in range(rng.integers(1, 5)))
    return at_unit_power(at_unit_power(in_room(chatter, rng)[:count]) + room_noise(count, rng))


def scene(sound, voices, rng, snr=10, before=2.0, after=2.0):
    """`sound` in a room, `snr` dB above the background while it lasts, at a random volume."""
    start = round(before * RATE)
    mixed = background(start + len(sound) + round(after * RATE), voices, rng) * 10 ** (-snr / 20)
    echoed = in_room(sound, rng)
    mixed[start:start + len(echoed)] += echoed
    return mixed * 10 ** (rng.uniform(-40, -20) / 20)


def pcm(sound):
    return (np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes()


def run(command, sound):
    return subprocess.check_output(command, input=pcm(sound)).decode()
