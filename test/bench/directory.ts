import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'ldapts';
import { groupDn, personDn, startSlapd } from '#test/support/programs/slapd.ts';
import { waitFor } from '#test/support/wait-for.ts';
import { readsDuring } from './beside.ts';
import type { Stored } from './databases.ts';
import { writeDirectoryFile } from './directory-file.ts';
import { percentile } from './measure.ts';
import { BIG_GROUP } from './population.ts';
import { figure, type Figures, judged } from './report.ts';
import { onNewServer, type RunningSite } from './running-site.ts';

export const DIRECTORY_GOAL_MS = 2000;
const APPROVALS = 40;
const LONGEST_RECONCILE_MS = 20 * 60_000;

type Slapd = Awaited<ReturnType<typeof startSlapd>>;

/** To load one takes a minute, so one serves every database. Their sites hold the same people. */
let kept: Slapd | undefined;

export async function removeKeptDirectory() {
  await kept?.remove();
}

export async function withReader<Result>(slapd: Slapd, work: (reader: Client) => Promise<Result>) {
  const { LDAP_URL: url, LDAP_BIND_DN, LDAP_PASSWORD } = slapd.settings as Record<string, string>;
  const reader = new Client({ url });
  await reader.bind(LDAP_BIND_DN, LDAP_PASSWORD);
  return work(reader).finally(() => reader.unbind());
}

/** A server that has never had the service compares it in full as soon as it starts. */
export function reconciled({ as }: RunningSite, service: 'ldap' | 'mailman') {
  // The server queues the work a moment after it starts to answer.
  let hasBegun = false;
  const isDone = async () => {
    await sleep(500);
    const { rows } = (await as.siteAdmin.get('/sync/integrations')).body;
    const { waiting, failed, last_error } = rows.find(({ id }: { id: string }) => id === service);
    if (failed > 0 || last_error) throw new Error(`The reconcile failed: ${last_error}`);
    hasBegun ||= waiting > 0;
    return hasBegun && waiting === 0;
  };
  return waitFor('the full reconcile', isDone, LONGEST_RECONCILE_MS);
}

/** Each from sending the approval until the directory has the person in the group, or has their new entry. */
async function approvalTimes({ as: { siteAdmin } }: RunningSite, reader: Client, queue: string) {
  const times: number[] = [];
  const { rows } = (await siteAdmin.get(`${queue}max_results=${APPROVALS * 2}`)).body;
  for (const { id, kind, username, group_id } of rows) {
    if (times.length === APPROVALS) break;
    const isShown = () =>
      group_id
        ? reader.compare(groupDn(`${group_id}-user`), 'member', personDn(username))
        : reader.compare(personDn(username), 'uid', username).catch(() => false);
    // A locked account is in no group of the directory's.
    if (group_id && !(await siteAdmin.get(`/accounts/${username}`)).body.active) continue;
    if (await isShown()) continue;
    const start = performance.now();
    const { status, text } = await siteAdmin.post(`/requests/${kind}/${id}/approved`, {
      comment: 'Welcome.',
    });
    if (status !== 200) throw new Error(`An approval was refused: ${text}`);
    await waitFor(`${username} in the directory`, isShown);
    times.push(performance.now() - start);
  }
  const p95 = percentile(times, 0.95);
  return { 'p95, ms': judged(figure(p95), p95 < DIRECTORY_GOAL_MS) };
}

export async function measureDirectory(stored: Stored): Promise<Figures> {
  const slapd = (kept ??= await startSlapd({ ldifFile: await writeDirectoryFile(stored) }));
  // Or the disk would still be busy with the loader's files during the measuring.
  execFileSync('sync');
  const measure = (site: RunningSite) =>
    withReader(slapd, async (reader) => ({
      'Reads during a full reconcile': await readsDuring(site, () => reconciled(site, 'ldap')),
      'From approval to a new entry': await approvalTimes(site, reader, '/requests/new?'),
      'From approval to a member of the big group': await approvalTimes(
        site,
        reader,
        `/requests/membership?user_group=${BIG_GROUP}&`,
      ),
    }));
  return onNewServer(stored, measure, slapd.settings);
}
