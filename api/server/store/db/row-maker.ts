import { compileFunction } from 'node:vm';
import { BoundedMap } from '#server/base/bounded-map.ts';

type RowMaker = (values: unknown[]) => Record<string, unknown>;

const makers = new BoundedMap<RowMaker>(500, () => 1);

/**
 * SQLite's driver makes arrays much faster than objects, and so does a message between threads. An object that is
 * filled key by key takes longer to make than SQLite takes to find it, so a literal is compiled.
 */
export function rowMaker(columnsAsJson: string): RowMaker {
  const known = makers.get(columnsAsJson);
  if (known) return known;
  const fields = (JSON.parse(columnsAsJson) as string[]).map(
    (name, index) => `${JSON.stringify(name)}: values[${index}]`,
  );
  const maker = compileFunction(`return { ${fields.join(', ')} };`, ['values']) as RowMaker;
  makers.set(columnsAsJson, maker);
  return maker;
}
