/** Cut digests into words and spend them on draws (docs/spec/stream.md#words, #draws). */

import { InvalidInput } from "./errors.mjs";
import { MAPPINGS } from "./mapping.mjs";

/** @import { Stream, ValueAt } from "./types.mjs" */
/** @typedef {(cursor: bigint) => string | undefined} Digests Give a digest in hex, or nothing past the last. */

const BITS_PER_HEX_DIGIT = 4;

/** @param {string} hex No digits are the number 0. */
function hexValue(hex) {
  return BigInt(`0x0${hex}`);
}

/**
 * Count the different words of a stream.
 * @param {Stream | undefined} stream
 */
export function spanOf(stream) {
  return 1n << BigInt(stream?.word_bits ?? 0);
}

/** Makes one draw after another from a series of digests. */
export class Drawer {
  #stream;
  #digests;
  #nextCursor;
  #mapping;
  #span;
  /** What is left of the current digest. */
  #unread = "";

  /**
   * @param {Stream} stream
   * @param {Digests} digests
   * @param {number} skipped How many digests to pass over.
   */
  constructor(stream, digests, skipped = 0) {
    this.#stream = stream;
    this.#digests = digests;
    this.#mapping = MAPPINGS[stream.mapping];
    this.#span = spanOf(stream);
    this.#nextCursor = BigInt((stream.first_cursor ?? 0) + skipped);
  }

  /** Drop what is left of the current digest. */
  dropDigest() {
    this.#unread = "";
  }

  /**
   * Go on from the start of the digest at a cursor.
   * @param {bigint} cursor
   */
  moveTo(cursor) {
    this.dropDigest();
    this.#nextCursor = cursor;
  }

  /**
   * Give the next value, or null if the digests run out first.
   * @param {bigint} size
   */
  draw(size) {
    let value = this.#stream.words === "continuous" ? this.#firstAccepted(size) : null;
    while (value === null) {
      const digest = this.#digests(this.#nextCursor++);
      if (digest === undefined) return null;
      this.#unread = digest;
      value = this.#firstAccepted(size) ?? this.#whenExhausted(size);
    }
    return value;
  }

  /**
   * Give the next value of a round, for which a sound scheme always has a digest.
   * @param {bigint} size
   */
  mustDraw(size) {
    const value = this.draw(size);
    if (value === null) throw new Error("the round needs a second digest, but the message has no {cursor}");
    return value;
  }

  /**
   * Read words from the current digest until one gives a value.
   * @param {bigint} size
   */
  #firstAccepted(size) {
    const digits = this.#stream.word_bits / BITS_PER_HEX_DIGIT;
    while (this.#unread.length >= digits) {
      const word = hexValue(this.#unread.slice(0, digits));
      this.#unread = this.#unread.slice(digits);
      const value = this.#mapping(word, size, this.#span);
      if (value !== null) return value;
    }
    return null;
  }

  /**
   * Give the value of a digest whose words were all rejected, or null to go on with the next digest.
   * @param {bigint} size
   */
  #whenExhausted(size) {
    switch (this.#stream.exhausted) {
      case "refuse":
        throw new InvalidInput("every word of a digest is rejected");
      case "highest":
        return size - 1n;
      case "leftover":
        return hexValue(this.#unread) % size;
      default:
        return null;
    }
  }
}

/**
 * Tell whether draw n always takes digest n, and can neither move a later draw nor refuse the round.
 * @param {Stream} stream
 */
function drawsAreIndependent({ words, mapping, exhausted }) {
  const oneDigestSuffices = !mapping.includes("reject") || exhausted === "highest" || exhausted === "leftover";
  return words === "digest-per-draw" && oneDigestSuffices;
}

/**
 * Give the values of a round. Where the stream allows it, a draw that the game never reads is never hashed.
 * @param {Stream} stream
 * @param {Digests} digests
 * @param {bigint[]} sizes
 * @returns {ValueAt}
 */
export function drawRound(stream, digests, sizes) {
  if (drawsAreIndependent(stream)) return (draw) => new Drawer(stream, digests, draw).mustDraw(sizes[draw]);
  const drawer = new Drawer(stream, digests);
  const values = sizes.map((size) => drawer.mustDraw(size));
  return (draw) => values[draw];
}

/**
 * Draw from digests that are given in place of the stream's.
 * @param {Stream} stream
 * @param {string[]} digests
 */
export function listDrawer(stream, digests) {
  const unused = digests.values();
  return new Drawer(stream, () => unused.next().value);
}

/**
 * Make a round's draws, again and again, until the digests run out.
 * @param {Stream} stream
 * @param {string[]} digests
 * @param {bigint[]} sizes
 */
export function drawAll(stream, digests, sizes) {
  const drawer = listDrawer(stream, digests);
  /** @type {bigint[]} */
  const values = [];
  for (;;) {
    const value = drawer.draw(sizes[values.length % sizes.length]);
    if (value === null) return values;
    values.push(value);
  }
}
