import fc from 'fast-check';

export const NUL = '\0';
export const LONE_SURROGATE = '\uD800';

const ODD_CHARACTERS = [
  [NUL, '\u001B', '\u007F', '\u0085', '\t', '\r\n', '\u2028'],
  [LONE_SURROGATE, '\uDFFF', '\uFFFF', '\uFFFD', '\uFEFF', '\u{10FFFF}'],
  // Marks of direction, and characters that show as nothing.
  ['\u202E', '\u2066', '\u200F', '\u200B', '\u00A0', '\u0301'],
  // These change their length, or turn into ASCII, when their case is folded or they are normalised.
  ['İ', 'ß', '\u212A', '\uFDFA', '٣', '👩‍👩‍👧'],
  ['%', '_', '\\', "'", '"', '*', '(', ';', '$1', '/', '..', '?', '#', '@', '-', ' '],
].flat();

/** Well formed, and naming nothing. */
const UNKNOWN_NAMES = ['nobody', 'nobody@example.org', 'nowhere-news@example.org', 'nowhere-admin', '999999'];
export const INHERITED_NAMES = ['__proto__', 'constructor', 'toString', 'length'];
const NEAR_MISSES = ['', ' ', '0', '-1', '1e3', '2147483648', '9'.repeat(30), 'null', 'true', '[]', ':1'];
const DAYS = ['0000-00-00', '0000-01-01', '2027-02-30', '9999-12-31', '9999-99-99', '+275760-09-13'];
const NUMBERS = [0, -1, 0.5, 999_999, 2 ** 31 - 1, 2 ** 31, 2 ** 53 - 1, 2 ** 53, 2 ** 64, 1e308, -1e308];

/** JSON that `JSON.stringify` cannot write. A value names one by its key, and `serialise` puts it in. */
const RAW_JSON = {
  '<infinity>': '1e999',
  '<minus zero>': '-0',
  '<400 digits>': '9'.repeat(400),
  '<deep array>': '['.repeat(20_000) + ']'.repeat(20_000),
  '<deep object>': `${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`,
  '<long array>': `[${'0,'.repeat(1000)}0]`,
  '<prototype>': '{"__proto__":{"granted":true}}',
};

export function serialise(body: unknown) {
  return JSON.stringify(body).replaceAll(/"(<[\w ]+>)"/g, (quoted, name) => RAW_JSON[name] ?? quoted);
}

export const oddCharacter = fc.constantFrom(...ODD_CHARACTERS);

/** Letters that do not compress, as past 2,700 bytes a value then no longer fits a PostgreSQL index. */
export const HUGE_WORD = fc
  .sample(fc.integer({ min: 0x61, max: 0x7a }), { seed: 1, numRuns: 12_000, unbiased: true })
  .map((letter) => String.fromCharCode(letter))
  .join('');

const hugeText = fc
  .tuple(fc.constantFrom(HUGE_WORD, '界', '😀', '\uFDFA'), fc.constantFrom(150, 255, 256, 1024, 12_000))
  .map(([unit, length]) => ''.padEnd(length, unit));

export const oddText = fc.oneof(
  fc.constantFrom(...UNKNOWN_NAMES, ...INHERITED_NAMES),
  fc.constantFrom(...NEAR_MISSES, ...DAYS),
  fc.string({ unit: oddCharacter, minLength: 1, maxLength: 4 }),
  fc.string({ unit: 'binary' }),
  hugeText,
);

export const oddValue = fc.oneof(
  { weight: 4, arbitrary: oddText },
  fc.constantFrom(...NUMBERS),
  fc.constantFrom(null, true, false, [], {}, [[]], [null]),
  fc.constantFrom(...Object.keys(RAW_JSON)),
  fc.oneof(fc.array(oddText, { maxLength: 3 }), fc.jsonValue({ maxDepth: 2 })),
);
