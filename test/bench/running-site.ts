import { fork } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Caller } from '#test/support/caller.ts';
import { startServer } from '#test/support/programs/server-process.ts';
import type { Stored } from './databases.ts';
import type { FloorKind } from './floor-server.ts';
import { encode, type Headers } from './line.ts';
import type { Target } from './measure.ts';
import { CAST, tokenOf } from './population.ts';
import type { Read } from './reads.ts';

/** Resident megabytes, now and at their highest since the start. */
function memoryOf(pid: number | undefined) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (field: string) =>
    (Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) * 1024) / 1e6;
  return { now: megabytes('VmRSS'), peak: megabytes('VmHWM') };
}

async function headersOf(caller: Caller): Promise<Headers> {
  return { 'x-xsrf-token': await caller.antiForgeryToken(), cookie: caller.cookie ?? '' };
}

const leftovers = new Set<() => unknown>();

/** Ends the servers that a failed part has left running, so that they disturb no later one. */
export async function stopLeftovers() {
  for (const stop of leftovers) await stop();
  leftovers.clear();
}

/** The built server on the stored data, logging to a file, with each of the cast signed in. */
export async function runSite(stored: Stored, settings: Record<string, string> = {}) {
  const logTo = openSync(join(stored.folder, 'log'), 'w');
  const launched = performance.now();
  const server = await startServer({
    folder: stored.folder,
    settings: { ...stored.settings, ...settings },
    logTo,
  });
  const startSeconds = (performance.now() - launched) / 1000;
  closeSync(logTo);
  leftovers.add(server.kill);

  async function signIn(username: string) {
    const caller = server.visitor();
    const { status, text } = await caller.signIn(username, tokenOf(username));
    if (status !== 200) throw new Error(`${username} could not sign in: ${text}`);
    return Object.assign(caller, { username, headers: await headersOf(caller) });
  }
  const as = {
    siteAdmin: await signIn(CAST.siteAdmin),
    groupAdmin: await signIn(CAST.groupAdmin),
    member: await signIn(CAST.member),
    joiner: await signIn(CAST.joiner),
  };

  return {
    ...stored,
    as,
    origin: server.url,
    signIn,
    visitorHeaders: () => headersOf(server.visitor()),
    startSeconds,
    stop: server.stop,
    memory: () => memoryOf(server.pid),
    target: (...reads: Read[]): Target => ({
      origin: server.url,
      requests: reads.flatMap((read) =>
        read.calls.map((call) => encode(call, call.headers ?? as[read.as].headers)),
      ),
    }),
  };
}
export type RunningSite = Awaited<ReturnType<typeof runSite>>;

export type Person = RunningSite['as']['member'];

export async function onNewServer<Result>(
  stored: Stored,
  work: (site: RunningSite) => Promise<Result>,
  settings: Record<string, string> = {},
) {
  const site = await runSite(stored, settings);
  return work(site).finally(site.stop);
}

export async function runFloor({ folder, settings, as }: RunningSite, kind: FloorKind = 'read') {
  const logTo = kind === 'logged' ? openSync(join(folder, 'floor-log'), 'w') : 'inherit';
  const child = fork(new URL('floor-server.ts', import.meta.url), [kind, settings.DATABASE_URL], {
    stdio: ['ignore', 'inherit', logTo, 'ipc'],
  });
  if (logTo !== 'inherit') closeSync(logTo);
  leftovers.add(() => child.kill());
  const [origin] = await once(child, 'message');
  return {
    origin: String(origin),
    requests: [
      encode({ method: ['write', 'turns'].includes(kind) ? 'POST' : 'GET', url: '/' }, as.member.headers),
    ],
    stop: () => child.disconnect(),
  };
}
