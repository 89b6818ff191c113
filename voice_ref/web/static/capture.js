// On the audio thread: the microphone's sound, in pieces of 16-bit samples.

const PIECE = 0.08; // seconds

registerProcessor(
  "capture",
  class extends AudioWorkletProcessor {
    piece = new Int16Array(Math.round(PIECE * sampleRate));
    filled = 0;

    process([[samples = []]]) {
      for (const sample of samples) {
        this.piece[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
        if (this.filled === this.piece.length) {
          this.port.postMessage(this.piece);
          this.filled = 0;
        }
      }
      return true;
    }
  },
);
