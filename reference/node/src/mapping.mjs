/** Turn a word into a value below a size, or null if the word is rejected (docs/spec/stream.md#mapping). */

/** @import { Stream } from "./types.mjs" */

/**
 * Scale word / divisor to a size, in doubles. The quotient can be 1, which gives the last value.
 * @param {bigint} word
 * @param {bigint} size
 * @param {bigint} divisor
 */
function scaleInBinary64(word, size, divisor) {
  const unit = Number(word) / Number(divisor);
  const value = BigInt(Math.floor(unit * Number(size)));
  return value < size ? value : size - 1n;
}

/**
 * `span` is 2^word_bits.
 * @type {Record<Stream["mapping"], (word: bigint, size: bigint, span: bigint) => bigint | null>}
 */
export const MAPPINGS = {
  scale(word, size, span) {
    return (word * size) / span;
  },

  "scale-binary64"(word, size, span) {
    return scaleInBinary64(word, size, span);
  },

  "scale-max"(word, size, span) {
    return scaleInBinary64(word, size, span - 1n);
  },

  modulo(word, size) {
    return word % size;
  },

  "modulo-reject"(word, size, span) {
    const limit = (span / size) * size;
    return word < limit ? word % size : null;
  },

  "modulo-reject-max"(word, size, span) {
    const limit = ((span - 1n) / size) * size;
    return word < limit ? word % size : null;
  },
};
