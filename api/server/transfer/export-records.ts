import type { TransferKind } from '#model/transfer.ts';
import { csvLines } from '#server/base/text/csv-writer.ts';
import type { Change, Reader } from '#server/core/change.ts';
import { withKind } from './all-kinds.ts';

const ROWS_PER_PART = 1000;

export interface ExportRun extends Reader {
  records: TransferKind;
  /** The `next` of the part before. */
  after: string | undefined;
  change: (work: (change: Change) => Promise<void>) => Promise<void>;
}

/** The first part has the header. Each is audited, because a caller can start at any. */
export function exportPart(run: ExportRun): Promise<{ csv: string; next: string | null }> {
  const { site, records, after } = run;
  return withKind(records, async (kind) => {
    const action = after ? 'export.continued' : 'export.started';
    await run.change(async ({ audit }) => audit({ action, details: { records, after } }));
    const [groupId = '', accountId = 0] = after?.split(':') ?? [];
    const listed = await kind.list(run, { groupId, accountId: Number(accountId) }, ROWS_PER_PART);
    const names = Object.keys(kind.columns(site));
    const rows = listed.map(({ cells }: { cells: Record<string, string> }) =>
      names.map((name) => cells[name]),
    );
    const last = listed[ROWS_PER_PART - 1]?.position;
    return {
      csv: csvLines(after ? rows : [names, ...rows]),
      next: last ? `${last.groupId}:${last.accountId}` : null,
    };
  });
}
