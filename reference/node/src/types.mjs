/** The shapes that the modules share. Only the type checker reads this file. */

/** @import { Decimal } from "./decimal.mjs" */
/** @import { Rational } from "./rational.mjs" */
/** @import { Tree } from "./steps/expressions.mjs" */
/** @import { FieldType } from "./steps/outcome.mjs" */
/** @import { Param } from "./steps/params.mjs" */

/**
 * @typedef {Record<string, unknown>} Fields A JSON object.
 * @typedef {number | string} Constant A decimal in a scheme file.
 * @typedef {"floor" | "ceiling" | "half-up" | "half-even"} Rounding
 * @typedef {"remove" | "swap-forward" | "swap-backward"} Shuffle
 * @typedef {"sha256" | "sha512"} Hash
 */

/**
 * @typedef {object} Hashed How a commitment or a digest is made: with `hash`, or with `hmac` and `key`.
 * @property {Hash} [hash]
 * @property {Hash} [hmac]
 * @property {string} [key]
 * @property {"skip"} [empty_key]
 */

/**
 * @typedef {object} Drawing The rest of a stream. Only one that is drawn from has the keys about words.
 * @property {string} message
 * @property {number} [first_cursor]
 * @property {"continuous" | "digest-per-draw"} words
 * @property {number} word_bits
 * @property {"scale" | "scale-binary64" | "scale-max" | "modulo" | "modulo-reject" | "modulo-reject-max"} mapping
 * @property {"next-digest" | "refuse" | "highest" | "leftover"} [exhausted]
 * @property {Shuffle} [shuffle]
 */

/** @typedef {Hashed & Drawing} Stream */

/**
 * @typedef {object} Money
 * @property {number} decimals
 * @property {Rounding} rounding
 * @property {string[]} [params]
 */

/**
 * @typedef {object} Scheme A scheme file that has passed validation.
 * @property {Hashed & {input: string}} commitment
 * @property {Stream} [stream]
 * @property {string} game
 * @property {any} rules Each game declares its own.
 * @property {Money} [money]
 * @property {Record<string, Param>} [params]
 * @property {Record<string, FieldType>} [outcome]
 */

/**
 * @typedef {{steps: Tree[], wide: boolean, odds: boolean}} ProgramJson What `define` carries for steps.
 * @typedef {(input: Fields) => Fields} Operation
 * @typedef {{round: Operation} & Record<string, Operation | undefined>} Operations The ops that a game answers.
 */

/**
 * @typedef {object} Game A game with its rules filled in.
 * @property {string[]} params The names of its params, without those of money.
 * @property {bigint} [firstValue] What the protocol adds to each value; by default 0.
 * @property {(params: Fields) => Round} round Check the params and lay out a round.
 * @property {(params: Fields) => Fields} [odds]
 * @property {(input: Fields) => Fields} [ladder]
 * @property {(input: Fields) => Fields} [ledger]
 */

/**
 * @typedef {object} Round
 * @property {bigint[]} sizes The size of each draw.
 * @property {(valueAt: ValueAt) => Fields & {multiplier: Decimal}} settle Give the outcome, without its payout.
 */

/**
 * @typedef {(draw: number) => bigint} ValueAt Give the value of a draw. Both count from 0.
 * @typedef {{multiplier: Decimal, chance: Rational}} Prize
 */

export {};
