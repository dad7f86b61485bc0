import type { Item } from '#model/reviews/items.ts';
import { type CsvColumns, csvPart } from '#server/handlers/export-part.ts';

type Seal = { sequence: number; digest: string } | undefined;

const COLUMNS: CsvColumns<Item & { seal: Seal }> = {
  item: ({ id }) => id,
  kind: ({ kind }) => kind,
  group: ({ user_group }) => user_group,
  username: ({ username }) => username,
  held: ({ held }) => held.names.join(' '),
  ends_on: ({ held }) => held.ends_on,
  outcome: ({ outcome }) => outcome,
  decision: ({ decision }) => decision,
  decided_by: ({ decided_by }) => decided_by,
  decided_at: ({ decided }) => decided,
  end_set: ({ end_set }) => end_set,
  comment: ({ comment }) => comment,
  removed_at: ({ removal }) => removal?.time,
  services: ({ removal }) => removal?.progress,
  audit_record: ({ seal }) => seal?.sequence,
  digest: ({ seal }) => seal?.digest,
};

export function evidenceCsv(items: Item[], seal: Seal, isFirstPart: boolean): string {
  return csvPart(
    COLUMNS,
    items.map((item) => ({ ...item, seal })),
    isFirstPart,
  );
}
