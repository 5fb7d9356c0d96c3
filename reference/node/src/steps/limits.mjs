/**
 * Mistakes, and the limits that end a round (docs/spec/steps.md#mistakes-and-limits).
 *
 * Whatever is made or gone through is paid for in work, so that limit bounds memory too, however lists nest.
 */

/** A mistake in a scheme file. It is no refusal, so it is answered as `internal`. */
export class Mistake extends Error {
  name = "Mistake";
}

/** Above the spec's, since each implementation counts work in its own way. */
const MOST_WORK = 5_000_000;
const MOST_ITEMS = 100_000;
const MOST_CHARACTERS = 1_000_000;
const ITEMS_PER_UNIT = 4;
const CHARACTERS_PER_UNIT = 64;
/** UTF-16 takes two units for some code points. */
const UNITS_PER_CODE_POINT = 2;

export const HASH_WORK = 20;
export const MOST_DRAWS = 4096;
export const MOST_BITS = 4096;
export const MOST_PLACES = 60;

/** One round runs at a time, from its start to its end. A field holds a fraction in place, where a `let` would not. */
const work = { left: 0 };

export function startRound() {
  work.left = MOST_WORK;
}

/** @param {number} units */
export function spend(units) {
  work.left -= units;
  if (work.left < 0) throw new Mistake("the round passes the limit of work");
}

/**
 * Pay for making or copying a list.
 * @param {number} length
 */
export function spendOnItems(length) {
  if (length > MOST_ITEMS) throw new Mistake("a list or table passes the limit of items");
  spend(length / ITEMS_PER_UNIT);
}

/**
 * Pay for making or reading text or bytes.
 * @param {number} length
 */
export function spendOnCharacters(length) {
  if (length > MOST_CHARACTERS * UNITS_PER_CODE_POINT) throw new Mistake("text or bytes pass the limit of length");
  spend(length / CHARACTERS_PER_UNIT);
}

/**
 * Pay for the worst that a search can do, which is to compare the whole piece at each position.
 * @param {number} length
 * @param {number} pieceLength
 */
export function spendOnSearch(length, pieceLength) {
  spend((pieceLength * Math.max(0, length - pieceLength)) / CHARACTERS_PER_UNIT);
}
