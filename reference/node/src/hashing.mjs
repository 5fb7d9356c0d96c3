/** Commitments and digests (docs/spec/stream.md#commitment, #digests). Both are lower-case hex. */

import { Buffer } from "node:buffer";
import { createHash, createHmac } from "node:crypto";

import { InvalidInput } from "./errors.mjs";
import { readHex, readInteger, readList } from "./inputs.mjs";
import { Template } from "./template.mjs";

/** @import { Digests } from "./stream.mjs" */
/** @import { Bytes } from "./template.mjs" */
/** @import { Fields, Hash, Hashed, Scheme } from "./types.mjs" */

const HEX_DIGITS = { sha256: 64, sha512: 128 };

/** A plain hash of a template, or its HMAC under another. */
class Recipe {
  #hash;
  #key;
  #message;
  #skipsEmptyKey;

  /**
   * @param {Hashed} hashed
   * @param {string} message
   * @param {Scheme["params"]} params
   */
  constructor({ hash, hmac, key, empty_key }, message, params = {}) {
    this.#hash = /** @type {Hash} */ (hmac ?? hash);
    this.#key = key === undefined ? undefined : new Template(key, params);
    this.#message = new Template(message, params);
    this.#skipsEmptyKey = empty_key === "skip";
    /** @readonly The names of its placeholders. */
    this.names = [...this.#message.names, ...(this.#key?.names ?? [])];
    /** @readonly */
    this.hasCursor = this.names.includes("cursor");
    /** @readonly */
    this.hexDigits = HEX_DIGITS[this.#hash];
  }

  /**
   * Fill the templates, and give the hash at any cursor.
   * @param {Fields} input
   * @returns {(cursor: bigint) => string}
   */
  fill(input) {
    const keyAt = this.#key?.fill(input);
    const messageAt = this.#message.fill(input);
    if (this.#key?.names.includes("cursor")) return (cursor) => this.#hasher(keyAt?.(cursor))(messageAt(cursor));
    const hash = this.#hasher(keyAt?.(0n));
    return (cursor) => hash(messageAt(cursor));
  }

  /**
   * @param {Bytes | undefined} key
   * @returns {(message: Bytes) => string}
   */
  #hasher(key) {
    if (key === undefined) return (message) => createHash(this.#hash).update(message).digest("hex");
    if (key.length > 0 || !this.#skipsEmptyKey) {
      return (message) => createHmac(this.#hash, key).update(message).digest("hex");
    }
    return (message) => Buffer.from(message).toString("hex").slice(0, this.hexDigits).padEnd(this.hexDigits, "0");
  }
}

export class Hashing {
  #commitment;
  #stream;
  #firstCursor;

  /** @param {Scheme} scheme */
  constructor({ commitment, stream, params }) {
    this.#commitment = new Recipe(commitment, commitment.input, params);
    // With no stream, no op asks for a digest.
    this.#stream = new Recipe(stream ?? {}, stream?.message ?? "", params);
    this.#firstCursor = BigInt(stream?.first_cursor ?? 0);
    /** @readonly The names of all the placeholders. */
    this.names = [...this.#commitment.names, ...this.#stream.names];
    /** @readonly */
    this.hasCursor = this.#stream.hasCursor;
  }

  /** @param {Fields} input */
  commitment(input) {
    return this.#commitment.fill(input)(this.#firstCursor);
  }

  /**
   * Give the digest at exactly the input's cursor.
   * @param {Fields} input
   */
  digest(input) {
    const cursor = this.#stream.hasCursor ? readInteger(input.cursor, "cursor", 0, Number.MAX_SAFE_INTEGER) : 0;
    return this.#stream.fill(input)(BigInt(cursor));
  }

  /**
   * Give the digests of a round, by cursor.
   * @param {Fields} input
   * @returns {Digests}
   */
  roundDigests(input) {
    const digestAt = this.#stream.fill(input);
    return (cursor) => (this.#stream.hasCursor || cursor === this.#firstCursor ? digestAt(cursor) : undefined);
  }

  /**
   * Check digests that are given in place of the stream's.
   * @param {unknown} digests
   */
  readDigests(digests) {
    const length = this.#stream.hexDigits;
    return readList(digests, "digests").map((given) => {
      const digest = readHex(given, "a digest");
      if (digest.length !== length) throw new InvalidInput(`a digest must have ${length} hex digits`);
      return digest;
    });
  }
}
