// An audio worklet: averages the microphone's samples down to the referee's rate, and posts them in
// packets. Firefox lets no microphone into a context of another rate.

const PACKETS_A_SECOND = 5;

// The names that only a worklet has.
const { AudioWorkletProcessor, registerProcessor, sampleRate } = /** @type {any} */ (globalThis);

registerProcessor("sound-packer", class extends AudioWorkletProcessor {
  /** @param {{processorOptions: {rate: number}}} options */
  constructor({ processorOptions: { rate } }) {
    super();
    this.step = rate / sampleRate;
    this.packet = new Int16Array(rate / PACKETS_A_SECOND);
    this.filled = 0;
    this.phase = 0;
    this.sum = 0;
  }

  /** @param {number} sample */
  emit(sample) {
    this.packet[this.filled++] = 32767 * Math.max(-1, Math.min(1, sample));
    if (this.filled < this.packet.length) return;
    this.port.postMessage(this.packet);
    this.filled = 0;
  }

  /** @param {Float32Array[][]} inputs */
  process([[samples]]) {
    for (const sample of samples ?? []) {
      this.sum += sample * this.step;
      for (this.phase += this.step; this.phase >= 1; this.phase--) {
        const over = sample * (this.phase - 1);
        this.emit(this.sum - over);
        this.sum = over;
      }
    }
    return true;
  }
});

export {};
