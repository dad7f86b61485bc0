import { dayOf } from '#model/days.ts';
import { saveFile } from '#ui/save-file.ts';

/** Gathers an export's parts, and saves them as one file with the day in its name. If one fails, nothing is saved. */
export async function saveCsv<Place>(
  name: string,
  readPart: (after: Place | undefined) => Promise<{ csv: string; next: Place | null }>,
): Promise<void> {
  const parts: Blob[] = [];
  let after: Place | undefined;
  do {
    const { csv, next } = await readPart(after);
    parts.push(new Blob([csv]));
    after = next ?? undefined;
  } while (after !== undefined);
  saveFile(`${name}-${dayOf(new Date())}.csv`, parts, 'text/csv');
}
