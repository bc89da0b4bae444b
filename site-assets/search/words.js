// From text to the words that are searched. `crates/site/src/search/words.rs` must do just the same.

const MOST_LETTERS = 32;
const LETTER = String.raw`[\p{Alphabetic}\p{N}\p{M}]`;
/** Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han; and Hangul, whose words take on particles. */
const UNSPACED = String.raw`[\u0e00-\u109f\u1780-\u17ff\u3005-\u9fff\uac00-\ud7a3\uf900-\ufaff\u{20000}-\u{3ffff}]`;
const INVISIBLE = String.raw`\xad|\u200c|\u200d|\u2060`;
const ACCENTS = new RegExp(
  String.raw`${INVISIBLE}|\u0640|[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670\ufe00-\ufe0f]`,
  "g",
);
/** A word, or in its first group a run of a script that has no spaces. */
export const RUNS = new RegExp(`((?:(?=${UNSPACED})${LETTER})+)|(?:(?!${UNSPACED})${LETTER}|${INVISIBLE})+`, "gu");
const HAS_UNSPACED = new RegExp(UNSPACED, "u");

/** @type {Record<string, string>} Letters that Unicode doesn't take apart. */
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", þ: "th", ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ς: "σ" };
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

/** @param {string} word */
export const isUnspaced = (word) => HAS_UNSPACED.test(word);

/**
 * The words of each run. Where a script has no spaces, each letter starts a word of two.
 * @param {string} text
 */
export function runsOf(text) {
  const folded = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .normalize("NFC")
    .replace(UNPLAIN, (letter) => PLAIN[letter]);
  return [...folded.matchAll(RUNS)].map(([run, unspaced]) => {
    const letters = [...run];
    return unspaced
      ? letters.map((letter, at) => letter + (letters[at + 1] ?? ""))
      : [letters.slice(0, MOST_LETTERS).join("")];
  });
}
