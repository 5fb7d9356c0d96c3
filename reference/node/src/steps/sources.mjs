/** Where draws get their values in each op, and the functions that draw (docs/spec/steps.md#functions, #ops). */

import { Buffer } from "node:buffer";

import { InvalidInput } from "../errors.mjs";
import { listOf } from "../lists.mjs";
import { Drawer, spanOf } from "../stream.mjs";
import { HASH_WORK, Mistake, MOST_DRAWS, spend } from "./limits.mjs";
import { asInteger, integerIn } from "./numbers.mjs";
import { itemsOf } from "./values.mjs";

/** @import { Hashing } from "../hashing.mjs" */
/** @import { Fields, Shuffle, Stream } from "../types.mjs" */
/** @import { Value } from "./values.mjs" */

/** Thrown out of a pass of `map` when the digests run out. */
export class OutOfDigests extends Error {}

/** The source of one round. By itself it gives 0 for every draw. */
export class Source {
  /** @type {bigint[]} The size of each draw so far. */
  sizes = [];
  #largest;

  /** @param {Stream} [stream] */
  constructor(stream) {
    /** @readonly */
    this.stream = stream;
    this.#largest = stream?.mapping === "modulo-reject-max" ? spanOf(stream) - 1n : spanOf(stream);
  }

  /** @param {bigint} size */
  draw(size) {
    if (size < 1n || size > this.#largest) throw new Mistake(`a draw's size must be from 1 to ${this.#largest}`);
    if (this.sizes.push(size) > MOST_DRAWS) throw new Mistake("the round passes the limit of draws");
    return this.next(size);
  }

  /** @type {(size: bigint) => bigint} */
  next() {
    return 0n;
  }

  /** @type {(cursor: bigint) => void} */
  moveTo() {}

  /** @type {(cursor: bigint) => string} */
  digestAt() {
    throw new Mistake("this op has no digests");
  }
}

/** The stream of the seeds, for `round`. */
export class SeedSource extends Source {
  #digests;
  #drawer;
  #hasCursor;

  /**
   * @param {Stream} stream
   * @param {Hashing} hashing
   * @param {Fields} input
   */
  constructor(stream, hashing, input) {
    super(stream);
    this.#digests = hashing.roundDigests(input);
    this.#hasCursor = hashing.hasCursor;
    this.#drawer = new Drawer(stream, (cursor) => this.digestAt(cursor));
  }

  /** @param {bigint} size */
  next(size) {
    return this.#drawer.mustDraw(size);
  }

  /** @param {bigint} cursor */
  moveTo(cursor) {
    if (cursor > 0n && !this.#hasCursor) throw new Mistake("the stream has no {cursor}");
    this.#drawer.moveTo(cursor);
  }

  /** @param {bigint} cursor */
  digestAt(cursor) {
    spend(HASH_WORK);
    const digest = this.#digests(cursor);
    if (digest === undefined) throw new Mistake("the stream has no such digest");
    return digest;
  }
}

/** Values that are given, for `settle` and `odds`. */
export class ValueSource extends Source {
  #values;

  /**
   * @param {Stream} stream
   * @param {bigint[]} values
   */
  constructor(stream, values) {
    super(stream);
    this.#values = values;
  }

  /** @param {bigint} size */
  next(size) {
    const draw = this.sizes.length - 1;
    const value = this.#values[draw];
    if (value === undefined) throw new InvalidInput("there are fewer values than draws");
    if (value < 0n || value >= size) throw new InvalidInput(`values[${draw}] must be from 0 to ${size - 1n}`);
    return value;
  }
}

/** One pass over digests that are given, for `map`. */
export class DigestSource extends Source {
  #drawer;
  #values;

  /**
   * @param {Stream} stream
   * @param {Drawer} drawer
   * @param {bigint[]} values Each value that is drawn is added to these.
   */
  constructor(stream, drawer, values) {
    super(stream);
    this.#drawer = drawer;
    this.#values = values;
  }

  /** @param {bigint} size */
  next(size) {
    const value = this.#drawer.draw(size);
    if (value === null) throw new OutOfDigests();
    this.#values.push(value);
    return value;
  }

  moveTo() {
    this.#drawer.dropDigest();
  }
}

/**
 * @param {Value[]} items
 * @param {number} here
 * @param {number} there
 */
function exchange(items, here, there) {
  [items[here], items[there]] = [items[there], items[here]];
}

/**
 * Each takes `count` of the items, which it may change (docs/spec/stream.md#without-replacement).
 * @type {Record<Shuffle, (items: Value[], count: number, draw: (size: number) => number) => Value[]>}
 */
const SHUFFLES = {
  remove: (items, count, draw) => listOf(count, () => items.splice(draw(items.length), 1)[0]),

  "swap-forward"(items, count, draw) {
    for (let at = 0; at < count; at++) exchange(items, at, at + draw(items.length - at));
    return items.slice(0, count);
  },

  "swap-backward"(items, count, draw) {
    for (let at = items.length - 1; at > 0; at--) exchange(items, at, draw(at + 1));
    return items.slice(0, count);
  },
};

/** @param {Value} cursor */
function asCursor(cursor) {
  integerIn(cursor, 0, Number.MAX_SAFE_INTEGER);
  return asInteger(cursor);
}

/** @type {Record<string, (source: Source, ...values: Value[]) => Value>} */
export const STREAM_FUNCTIONS = {
  draw(source, size, cursor) {
    if (cursor !== undefined) source.moveTo(asCursor(cursor));
    return source.draw(asInteger(size));
  },

  take(source, count, given, cursor) {
    const shuffle = source.stream?.shuffle;
    if (!shuffle) throw new Mistake("take needs a stream with a shuffle");
    if (cursor !== undefined) source.moveTo(asCursor(cursor));
    const items = itemsOf(given).slice();
    return SHUFFLES[shuffle](items, integerIn(count, 0, items.length), (size) => Number(source.draw(BigInt(size))));
  },

  digest: (source, cursor = 0n) => Buffer.from(source.digestAt(asCursor(cursor)), "hex"),
};
