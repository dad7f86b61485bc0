import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Caller, type Transport } from '#test/support/caller.ts';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { waitFor } from '#test/support/wait-for.ts';
import { pathOf } from './programs.ts';
import { clockShift } from './shifted-clock.ts';

const PROGRAM = join(dirname(fileURLToPath(import.meta.url)), '../../../dist/server/gatehouse.js');

/** Without the `GATEHOUSE_` prefix. */
type Settings = Record<string, string>;

export interface RunOptions {
  settings?: Settings;
  /** The working folder: `.env` is read there, and `data/` made there. By default, one that lasts for the run. */
  folder?: string;
  hoursAhead?: number;
  /** An installed `gatehouse`, in place of this checkout's. */
  program?: string;
  /** A file descriptor that takes the log, for runs that would write too much of it to keep. */
  logTo?: number;
  /** No file can be written past this many bytes. */
  fileSizeLimit?: number;
}

export function prefixed(settings: Settings) {
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [`GATEHOUSE_${name}`, value]));
}

function launch(commandLine: string[], options: RunOptions) {
  if (!existsSync(PROGRAM)) throw new Error(`${PROGRAM} is missing. Run "npm run build".`);
  const folder = options.folder ?? mkdtempSync(join(tmpdir(), 'gatehouse-test-'));
  // A developer's own settings could lead a test to a real database or mail server.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GATEHOUSE_'));
  const limit =
    options.fileSizeLimit === undefined ? [] : [pathOf('prlimit'), `--fsize=${options.fileSizeLimit}`];
  const [command, ...rest] = [...limit, process.execPath, ...clockShift(options.hoursAhead ?? 0)];
  const child = spawn(command, [...rest, options.program ?? PROGRAM, ...commandLine], {
    cwd: folder,
    env: { ...Object.fromEntries(inherited), ...prefixed(options.settings ?? {}) },
    stdio: ['ignore', 'pipe', options.logTo ?? 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  child.stdout?.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr?.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));

  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const ended = new Promise<typeof output & { status: number | null }>((resolve) => {
    child.once('close', (status) => {
      process.off('exit', kill);
      if (!options.folder) rmSync(folder, { recursive: true, force: true });
      resolve({ status, ...output });
    });
  });
  return { child, folder, output, ended };
}

/** Runs a command of the built program to its end. One that does not end is killed, and has no status. */
export function runGatehouse(commandLine: string[], options: RunOptions = {}) {
  const { child, ended } = launch(commandLine, options);
  const timer = setTimeout(() => child.kill('SIGKILL'), 30_000);
  return ended.finally(() => clearTimeout(timer));
}

export function httpTransport(origin: string): Transport {
  return async ({ method, url, headers, body }) => {
    const response = await fetch(origin + url, { method, headers, body });
    return {
      status: response.status,
      headers: { ...Object.fromEntries(response.headers), 'set-cookie': response.headers.getSetCookie() },
      text: await response.text(),
    };
  };
}

/** Runs the built `gatehouse serve` on a free loopback port. The caller ends with `stop` or `kill`. */
export async function startServer(options: RunOptions = {}) {
  const settings = { HOST: LOOPBACK, PORT: String(await freePort()), ...options.settings };
  const { child, folder, output, ended } = launch(['serve'], { ...options, settings });
  const endWith = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return ended;
  };

  let isOver = false;
  void ended.then(() => (isOver = true));
  await waitFor('the server to be ready', () => {
    if (isOver) throw new Error(`The server ended before it was ready:\n${output.stderr}`);
    return output.stdout.includes('Gatehouse is ready') && output.stdout.endsWith('\n');
  }).catch(async (error: unknown) => {
    await endWith('SIGKILL');
    throw error;
  });

  const url = `http://${LOOPBACK}:${settings.PORT}`;
  return {
    url,
    folder,
    pid: child.pid,
    /** Undefined once the site has an admin. */
    setUpLink: /^\S+\/setup#\S+$/m.exec(output.stdout)?.[0],
    stdout: () => output.stdout,
    stderr: () => output.stderr,
    visitor: () => new Caller(httpTransport(url)),
    /** Runs another command on the same site. */
    run: (commandLine: string[]) => runGatehouse(commandLine, { folder, settings, program: options.program }),
    ended,
    stop: () => endWith('SIGTERM'),
    kill: () => endWith('SIGKILL'),
  };
}

export type ServerProcess = Awaited<ReturnType<typeof startServer>>;
