import { ACCOUNTS_HEADER, base64 } from '#test/support/scenes/transfer.ts';
import { everyRead, readsDuring, withFollowUps, writesDuring } from './beside.ts';
import type { Stored } from './databases.ts';
import { encode, openLine } from './line.ts';
import { inventPerson, seededRandom } from './names.ts';
import { BIG_GROUP } from './population.ts';
import { post, type Read } from './reads.ts';
import { figure, type Figures } from './report.ts';
import { onNewServer, type RunningSite } from './running-site.ts';
import { MANY_SIGN_INS, succeeded } from './small-writes.ts';

async function callsDuring(site: RunningSite, work: () => Promise<unknown>, reads?: Read[]) {
  let ofReads = {};
  const ofWrites = await writesDuring(site, async () => (ofReads = await readsDuring(site, work, reads)));
  return { ...ofWrites, ...ofReads };
}

function newcomers(count: number) {
  const random = seededRandom(2);
  const rows = Array.from({ length: count }, (_, index) => {
    const { username, first_name, last_name, email } = inventPerson(count * 10 + index, random);
    return [username, first_name, last_name, email].join(',');
  });
  return { file: [ACCOUNTS_HEADER, ...rows].join('\n'), last: rows[count - 1].split(',')[0] };
}

async function duringImport(site: RunningSite) {
  const { siteAdmin } = site.as;
  const { file, last } = newcomers(site.sizes.accounts);
  // Made beforehand, or this process would stall and blame the server.
  const request = encode(post('/imports/accounts', { file: base64(file) }), siteAdmin.headers);
  const line = await openLine(site.target().origin);
  const figures = await callsDuring(site, () => line.time(request)).finally(line.close);
  if ((await siteAdmin.get(`/accounts/${last}`)).status !== 200)
    throw new Error('The import did not finish.');
  return figures;
}

/** All but one of the big group lose their membership. It is timed until the last of them has been recorded. */
async function duringCascade(site: RunningSite) {
  const { siteAdmin } = site.as;
  // The group admin reads its pages, and is among those who go.
  const reads = everyRead(site).filter(({ as }) => as === 'siteAdmin');
  const update = { name: 'Card holders', description: 'Only they stay.', memberConstraint: 'DoD' };
  const figures = await withFollowUps(site, (done) =>
    callsDuring(site, () => succeeded(siteAdmin.post(`/usergroups/${BIG_GROUP}`, update)).then(done), reads),
  );
  const { body } = await siteAdmin.post('/memberships/search', { user_group: BIG_GROUP });
  if (body.rows.length !== 1) throw new Error('The cascade did not remove the members.');
  return figures;
}

/** Changes the data for good. */
export async function measureStalls(stored: Stored): Promise<Figures> {
  const { accounts, bigGroup } = stored.sizes;
  return {
    [`Import of ${figure(accounts)} more accounts`]: await onNewServer(stored, duringImport, MANY_SIGN_INS),
    [`A group of ${figure(bigGroup)} turns DoD`]: await onNewServer(stored, duringCascade, MANY_SIGN_INS),
  };
}
