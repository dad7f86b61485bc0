import { IMPORTS_PER_CHANGE } from '#server/base/batches.ts';
import type { Reader } from '#server/core/change.ts';
import { giveWay } from '#server/store/db/give-way.ts';
import { Findings } from './findings.ts';
import type { Causes, KindOfRecord } from './kind.ts';
import type { Numbered } from './read-rows.ts';
import { repeatFinder } from './repeats.ts';
import type { Table } from './table.ts';

/** A file, with the rules of its kind. */
export interface Import<Row, Addition> {
  kind: KindOfRecord<Row, Addition>;
  table: Table<Row, Addition>;
}

export class Check {
  rows = 0;
  unchanged = 0;
  /** The numbers of the rows that the site lacks. */
  readonly wanted = new Set<number>();
  readonly tally = new Map<string, number>();
  readonly problems = new Findings();
  readonly leftOut = new Findings();
  readonly notes = new Findings();
}

export async function identified<Row, Addition>(
  { kind }: Import<Row, Addition>,
  { db }: Reader,
  batch: Numbered<Row>[],
): Promise<Numbered<Row>[]> {
  const rows = await kind.identify?.(
    db,
    batch.map(({ values }) => values),
  );
  return batch.map(({ number, values }, index) => ({ number, values: rows?.[index] ?? values }));
}

/** Holds a batch against the site as it is now. */
export async function review<Row, Addition>(
  { kind, table }: Import<Row, Addition>,
  reader: Reader,
  batch: Numbered<Row>[],
  { problems, notes }: { problems: Findings; notes?: Findings },
): Promise<{ fresh: Numbered<Addition>[]; unchanged: number }> {
  const verdicts = await kind.review(
    reader,
    batch.map(({ values }) => values),
  );
  const fresh = [];
  let unchanged = 0;
  for (const [index, { number }] of batch.entries()) {
    const verdict = verdicts[index];
    if (problems.add(number, table.findings(verdict?.problems))) continue;
    notes?.add(number, table.findings(verdict?.notes));
    if (verdict?.add) fresh.push({ number, values: verdict.add });
    else if (!verdict?.isLeftOut) unchanged += 1;
  }
  return { fresh, unchanged };
}

/** Goes through the whole file, and writes nothing. */
export async function checkRows<Row, Addition>(
  file: Import<Row, Addition>,
  reader: Reader,
  skipProblems: boolean,
): Promise<Check> {
  const { kind, table } = file;
  const check = new Check();
  const { notes, tally } = check;
  const problems = skipProblems ? check.leftOut : check.problems;
  notes.add(table.header.row, table.headerNotes());

  const repeatOf = repeatFinder(kind.keys);
  function isFirst(row: Numbered<Row>): boolean {
    const repeat = repeatOf(row);
    if (repeat?.isExact) {
      check.unchanged += 1;
      notes.add(row.number, [{ column: '', cause: `The row repeats row ${repeat.earlier}.` }]);
    } else if (repeat) {
      const cause = `Row ${repeat.earlier} also has ${repeat.key}, with other details.`;
      // Never skipped: the earlier row may be the wrong one.
      check.problems.add(row.number, table.findings({ [repeat.name]: cause } as Causes<Row>));
    }
    return !repeat;
  }

  for await (const batch of table.batches({ problems, notes, onRow: () => (check.rows += 1) })) {
    const rows = (await identified(file, reader, batch)).filter(isFirst);
    const { fresh, unchanged } = await review(file, reader, rows, { problems, notes });
    check.unchanged += unchanged;
    for (const { number, values } of fresh) {
      check.wanted.add(number);
      for (const label of kind.traits(values)) if (label) tally.set(label, (tally.get(label) ?? 0) + 1);
    }
    if (batch.length === IMPORTS_PER_CHANGE) await giveWay(reader.db);
  }
  return check;
}
