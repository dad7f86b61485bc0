import { fstatSync, writeSync } from 'node:fs';

const STANDARD_ERROR = 2;
const LARGEST_BACKLOG = 4 * 1024 * 1024;

let lost = 0;
let reported = 0;

export function lostLogLines(): number {
  return lost;
}

/** It starts a line of its own, as a disk that filled up may have cut the last one short. */
function gapNotice(lines: number): string {
  return `\n${JSON.stringify({ level: 'error', time: new Date().toISOString(), lines, msg: 'log lines were lost' })}\n`;
}

/** Calls `onLoss` with the end of the text, if that could not be written. */
type Send = (text: string, onLoss: (unwritten: string) => void) => void;

/** `process.stderr` would report no error when only a part fits on the disk. */
const sendToFile: Send = (text, onLoss) => {
  const bytes = Buffer.from(text);
  let written = 0;
  try {
    while (written < bytes.length) written += writeSync(STANDARD_ERROR, bytes, written);
  } catch {
    onLoss(bytes.toString('utf8', written));
  }
};

const sendToReader: Send = (text, onLoss) => {
  if (process.stderr.writableLength > LARGEST_BACKLOG) onLoss(text);
  else process.stderr.write(text, (error) => error && onLoss(text));
};

const send = fstatSync(STANDARD_ERROR).isFile() ? sendToFile : sendToReader;
const gathered: string[] = [];

function flush(): void {
  const lines = gathered.splice(0);
  if (lines.length === 0) return;
  const gap = lost - reported;
  reported += gap;
  send((gap > 0 ? gapNotice(gap) : '') + lines.join(''), (unwritten) => {
    const lineEnds = unwritten.split('\n').length - 1;
    lost += Math.min(lineEnds, lines.length);
    const isNoticeLost = lineEnds > lines.length;
    if (isNoticeLost) reported -= gap;
  });
}

process.on('exit', flush);

/** A write for each line would be a tenth of a quick call's time, so the lines of one turn of the event loop share one. */
function write(line: string): void {
  if (gathered.push(line) === 1) setImmediate(flush);
}

const ignore = (): void => undefined;

/**
 * Standard error, where a line is dropped if the disk is full or the reader has stalled. Pino's own
 * destination would retry for ever, and stop the server meanwhile.
 */
export function logOutput(): { write: (line: string) => void } {
  process.stderr.off('error', ignore).on('error', ignore);
  return { write };
}
