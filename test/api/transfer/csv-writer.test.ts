import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvLines, unguardCell } from '#server/base/text/csv-writer.ts';

test('a cell that would run as a formula is written as text', () => {
  expect(csvLines([['=1+1', '+1 555', '-x', '@a', ' =b', "'t Hart", 'a,b', -1, null]])).toBe(
    `'=1+1,'+1 555,'-x,'@a,' =b,'t Hart,"a,b",-1,\r\n`,
  );
});

test('any text reads back unchanged, and never starts a formula', () => {
  const text = fc.string({ unit: fc.constantFrom(...`'=+-@ \t\r\n",;a`.split('')), maxLength: 6 });
  fc.assert(
    fc.property(text, (cell) => {
      const [[, written = ''] = []] = parse(csvLines([['first', cell]]));
      expect(written).not.toMatch(/^\s*[=+\-@]/);
      expect(unguardCell(written)).toBe(cell);
    }),
    { seed: 9, numRuns: 500 },
  );
});
