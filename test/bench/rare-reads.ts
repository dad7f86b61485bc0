import { setTimeout as sleep } from 'node:timers/promises';
import { dayOf } from '#model/days.ts';
import { PAGE_SIZE } from '#model/paging.ts';
import { insertList } from '#server/store/lists/mailing-lists.ts';
import { type Stored, withStored } from './databases.ts';
import { latencies, longestWaitDuring, percentile } from './measure.ts';
import { BIG_GROUP, CAST } from './population.ts';
import { findUsers, get, HOT_READS, post } from './reads.ts';
import { figure, type Figures, judged } from './report.ts';
import { onNewServer, type RunningSite } from './running-site.ts';

const LONGEST_WAIT_MS = 50;
const CALLS = 5;
const LIST = `${BIG_GROUP}-news@example.org`;

/** What is looked for is absent, so that each goes through all its candidates. */
const rareReadsOf = ({ sizes }: Stored) => ({
  'A search for one character': post('/accounts/search', { term: '李' }),
  "A term among the big group's members": post('/memberships/search', {
    user_group: BIG_GROUP,
    term: 'xylophone',
  }),
  "A large list's members, first page": get(`/mailinglists/${LIST}/members`),
  "A large list's members, a late page": get(
    `/mailinglists/${LIST}/members?start_index=${sizes.bigGroup * 0.9 - PAGE_SIZE}`,
  ),
  "The big group's past admins": get(`/audit/admins?group=${BIG_GROUP}&day=${dayOf(new Date())}`),
  "An action among a busy person's records": get(`/audit?person=${CAST.siteAdmin}&action=group.archived`),
  'Who would lose by archiving the big group': get(`/usergroups/${BIG_GROUP}/archive-preview`),
  'Who would lose by retiring a service': post('/services/bitbucket/losses', { retire: true }),
  'A SCIM filter that no index answers': findUsers('active eq false'),
});

async function measureOn(site: RunningSite) {
  const other = site.target(HOT_READS[0]);
  await latencies(other, 200);
  const figures: Figures = {};
  for (const [name, call] of Object.entries(rareReadsOf(site))) {
    const target = site.target({ name, as: 'siteAdmin', calls: [call] });
    await latencies(target, 1);
    const times: number[] = [];
    const waits: number[] = [];
    // Each by itself, with the other read under way before it starts.
    for (let made = 0; made < CALLS; made += 1) {
      const { longestMs } = await longestWaitDuring(other, async () => {
        await sleep(20);
        times.push(...(await latencies(target, 1)));
      });
      waits.push(longestMs);
    }
    const longest = percentile(waits, 1);
    figures[name] = {
      'median, ms': figure(percentile(times, 0.5), 1),
      'slowest other read, ms': judged(figure(longest, 1), longest < LONGEST_WAIT_MS),
    };
  }
  return figures;
}

export async function measureRareReads(stored: Stored) {
  const list = {
    user_group: BIG_GROUP,
    permission_group: `${BIG_GROUP}-user`,
    description: 'News for everyone.',
    posting_permissions: 'open',
    automatic_subscription: true,
  } as const;
  await withStored(stored, ({ db, clock }) => insertList(db, LIST, list, clock()));
  return onNewServer(stored, measureOn).finally(() =>
    withStored(stored, ({ db }) => db.deleteFrom('mailing_lists').where('id', '=', LIST).execute()),
  );
}
