/**
 * HMAC for the many digests of a round, which share one key.
 *
 * `createHmac` spends far longer setting up than hashing a short message, and cannot keep a key's work. So SHA-256
 * (FIPS 180-4) is written out here, and the key's two blocks (RFC 2104) are hashed once.
 */

import { Buffer } from "node:buffer";
import { createHash, createHmac } from "node:crypto";

/** @import { Bytes } from "./template.mjs" */
/** @import { Hash } from "./types.mjs" */

const BLOCK = 64;
const DIGEST = 32;
/** The byte 0x80, and the length in 8 bytes. */
const LEAST_PADDING = 9;

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime !== 0)) PRIMES.push(n);
const INITIAL_STATE = Int32Array.from(PRIMES.slice(0, 8), (prime) => (Math.sqrt(prime) % 1) * 2 ** 32);
const ROUND_CONSTANTS = Int32Array.from(PRIMES, (prime) => (Math.cbrt(prime) % 1) * 2 ** 32);

// One hash runs at a time, so all share this room. A message that does not fit goes to `createHmac`.
const bytes = Buffer.alloc(8 * BLOCK);
const view = new DataView(bytes.buffer);
const schedule = new Int32Array(64);
const state = new Int32Array(8);

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * Mix one block of `bytes` into `state`.
 * @param {number} offset
 */
function compress(offset) {
  for (let at = 0; at < 16; at++) schedule[at] = view.getInt32(offset + 4 * at);
  for (let at = 16; at < 64; at++) {
    const x = schedule[at - 15], y = schedule[at - 2];
    const sigmas = (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
    schedule[at] = schedule[at - 16] + schedule[at - 7] + sigmas;
  }
  let a = state[0], b = state[1], c = state[2], d = state[3], e = state[4], f = state[5], g = state[6], h = state[7];
  for (let at = 0; at < 64; at++) {
    const word = ROUND_CONSTANTS[at] + schedule[at];
    const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (g ^ (e & (f ^ g))) + word;
    const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) | (c & (a | b)));
    h = g; g = f; f = e; e = (d + t1) | 0;
    d = c; c = b; b = a; a = (t1 + t2) | 0;
  }
  state[0] += a; state[1] += b; state[2] += c; state[3] += d;
  state[4] += e; state[5] += f; state[6] += g; state[7] += h;
}

/**
 * Put text or bytes at the start of `bytes`, and give their length.
 * @param {Bytes} given
 */
function load(given) {
  return typeof given === "string" ? bytes.write(given) : given.copy(bytes);
}

/**
 * Give the state after a key's block.
 * @param {Bytes} key No longer than a block.
 * @param {number} pad
 */
function keyState(key, pad) {
  const length = load(key);
  for (let at = 0; at < BLOCK; at++) bytes[at] = at < length ? bytes[at] ^ pad : pad;
  state.set(INITIAL_STATE);
  compress(0);
  return state.slice();
}

/**
 * Hash the start of `bytes` as what follows a key's block, and put the digest in its place.
 * @param {Int32Array} afterKey
 * @param {number} length
 */
function finish(afterKey, length) {
  const end = Math.ceil((length + LEAST_PADDING) / BLOCK) * BLOCK;
  bytes[length] = 0x80;
  for (let at = length + 1; at < end; at++) bytes[at] = 0;
  view.setUint32(end - 4, 8 * (BLOCK + length));
  for (let at = 0; at < 8; at++) state[at] = afterKey[at];
  for (let offset = 0; offset < end; offset += BLOCK) compress(offset);
  for (let at = 0; at < 8; at++) view.setInt32(4 * at, state[at]);
}

/**
 * Give a function from a message to its HMAC, in hex.
 * @param {Hash} hash
 * @param {Bytes} key
 * @returns {(message: Bytes) => string}
 */
export function hmacUnder(hash, key) {
  const anyHmac = (/** @type {Bytes} */ message) => createHmac(hash, key).update(message).digest("hex");
  if (hash !== "sha256") return anyHmac;

  const shortKey = Buffer.byteLength(key) > BLOCK ? createHash(hash).update(key).digest() : key;
  const inner = keyState(shortKey, 0x36), outer = keyState(shortKey, 0x5c);
  return (message) => {
    // One unit of a string is at most 3 bytes.
    if (3 * message.length + LEAST_PADDING > bytes.length) return anyHmac(message);
    finish(inner, load(message));
    finish(outer, DIGEST);
    return bytes.toString("hex", 0, DIGEST);
  };
}
