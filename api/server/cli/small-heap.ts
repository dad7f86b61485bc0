import { setFlagsFromString } from 'node:v8';

/** Loads the server's code, and tells V8 to take less memory than it would on a machine that has plenty. */
export async function loadWithSmallHeap<Loaded>(load: () => Promise<Loaded>): Promise<Loaded> {
  // By default, the heap grows to four times what is in use before it is collected.
  setFlagsFromString('--heap-growing-percent=40');
  // V8 would take the loading for heavy use, and keep 30 MB for new objects. Real use still makes that room grow.
  setFlagsFromString('--semi-space-growth-factor=1');
  const loaded = await load();
  setFlagsFromString('--semi-space-growth-factor=2');
  return loaded;
}
