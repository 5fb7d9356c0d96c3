/** Turn seeds and params into the bytes that are hashed (docs/spec/stream.md#templates). */

import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";

import { InvalidInput } from "./errors.mjs";
import { readHex, readNonce, readObject, readText } from "./inputs.mjs";
import { EXACT_AS_DOUBLE } from "./rational.mjs";
import { paramReader } from "./steps/params.mjs";

/** @import { Param } from "./steps/params.mjs" */
/** @import { Fields } from "./types.mjs" */
/** @typedef {string | Buffer} Bytes A string stands for its UTF-8. */

const CURSOR = "{cursor}";

/**
 * Give a function that reads the text of a seed, the nonce or a param from an input.
 * @param {string} name
 * @param {Record<string, Param>} params
 * @returns {(input: Fields) => string}
 */
function textReader(name, params) {
  if (name === "nonce") return (input) => readNonce(input.nonce);
  if (!Object.hasOwn(params, name)) return (input) => readText(input[name], name);
  const read = paramReader(name, params[name]);
  return (input) => {
    const value = read(readObject(input.params ?? {}, "params"));
    if (value === undefined) throw new InvalidInput(`${name} is required`);
    return String(value);
  };
}

/**
 * @param {string} placeholder Without its braces.
 * @param {Record<string, Param>} params
 * @returns {(input: Fields) => Bytes}
 */
function filler(placeholder, params) {
  const [name, form] = placeholder.split(":");
  const read = textReader(name, params);
  if (form === "unhex") return (input) => Buffer.from(readHex(read(input), name), "hex");
  if (form === "sha256") return (input) => createHash("sha256").update(read(input)).digest("hex");
  return read;
}

/**
 * @param {Bytes} a
 * @param {Bytes} b
 * @returns {Bytes}
 */
function concatenate(a, b) {
  if (typeof a === "string" && typeof b === "string") return a + b;
  if (a === "" || b === "") return a || b;
  return Buffer.concat([Buffer.from(a), Buffer.from(b)]);
}

export class Template {
  /** The stretches around each cursor, as functions that each give a piece. */
  #stretches;

  /**
   * @param {string} text
   * @param {Record<string, Param>} params
   */
  constructor(text, params) {
    const known = ["server_seed", "client_seed", "nonce", ...Object.keys(params)];
    const placeholder = new RegExp(`\\{((?:${known.join("|")})(?::unhex|:sha256)?)\\}`);
    // In each stretch, literal text and placeholders alternate.
    const stretches = text.split(CURSOR).map((stretch) => stretch.split(placeholder));
    this.#stretches = stretches.map((parts) => parts.map((part, at) => (at % 2 ? filler(part, params) : () => part)));
    /** @readonly The names of its placeholders. */
    this.names = [...known, "cursor"].filter((name) => new RegExp(`\\{${name}(:unhex|:sha256)?\\}`).test(text));
  }

  /**
   * Check and fill in all but the cursor, once, and give a function that adds any cursor.
   * @param {Fields} input
   * @returns {(cursor: bigint) => Bytes}
   */
  fill(input) {
    const stretches = this.#stretches.map((pieces) => pieces.map((piece) => piece(input)).reduce(concatenate));
    // A cursor is written far faster as a number than as a bigint.
    const written = (/** @type {bigint} */ cursor) => String(cursor < EXACT_AS_DOUBLE ? Number(cursor) : cursor);
    return (cursor) => stretches.reduce((bytes, stretch) => concatenate(concatenate(bytes, written(cursor)), stretch));
  }
}
