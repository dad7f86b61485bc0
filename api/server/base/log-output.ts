const LARGEST_BACKLOG = 4 * 1024 * 1024;

let lost = 0;
let reported = 0;
let gathered: string[] = [];

export function lostLogLines(): number {
  return lost;
}

/** It starts a line of its own, as a disk that filled up may have cut the last one short. */
function gapNotice(lines: number): string {
  return `\n${JSON.stringify({ level: 'error', time: new Date().toISOString(), lines, msg: 'log lines were lost' })}\n`;
}

function flush(): void {
  const lines = gathered;
  gathered = [];
  if (lines.length === 0) return;
  if (process.stderr.writableLength > LARGEST_BACKLOG) return void (lost += lines.length);
  const gap = lost - reported;
  reported += gap;
  process.stderr.write((gap > 0 ? gapNotice(gap) : '') + lines.join(''), (error) => {
    if (!error) return;
    lost += lines.length;
    reported -= gap;
  });
}

/** The lines of one turn of the event loop share a write, which costs a tenth of a quick call. */
function write(line: string): void {
  if (gathered.push(line) === 1) setImmediate(flush);
}

process.on('exit', flush);

/**
 * Standard error, where a line is dropped if the disk is full or the reader has stalled. Pino's own
 * destination would retry for ever, and stop the server meanwhile.
 */
export function logOutput(): { write: (line: string) => void } {
  process.stderr.on('error', () => undefined);
  return { write };
}
