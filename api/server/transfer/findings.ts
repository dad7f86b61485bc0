import type { Remark, Remarks } from '#model/transfer.ts';
import type { Header } from './find-header.ts';

const MOST_LISTED = 1000;

/** Counts every remark, and keeps the first. */
export class Findings {
  total = 0;
  private readonly listed: Remark[] = [];

  constructor(private readonly header: Header) {}

  /** `causes` are by column name. Returns whether there was any. */
  add(row: number, causes: Partial<Record<string, string | false>> = {}): boolean {
    const before = this.total;
    for (const [name, cause] of Object.entries(causes)) {
      if (!cause || ++this.total > MOST_LISTED) continue;
      this.listed.push({ row, column: this.header.headings[this.header.names.indexOf(name)] ?? name, cause });
    }
    return this.total > before;
  }

  remarks(): Remarks {
    return { total: this.total, first: this.listed.toSorted((a, b) => a.row - b.row) };
  }
}
