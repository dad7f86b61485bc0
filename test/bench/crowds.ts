import { withFollowUps, writesDuring } from './beside.ts';
import { onCopy, type Stored, withStored } from './databases.ts';
import { BIG_GROUP, CAST, FEED_KEY } from './population.ts';
import { figure, type Figures } from './report.ts';
import { onNewServer, type RunningSite } from './running-site.ts';
import { MANY_SIGN_INS, succeeded } from './small-writes.ts';

const comment = 'For the benchmark.';

async function feedsNewGroup(site: RunningSite, size: number) {
  const members = await withStored(site, ({ db }) =>
    db.selectFrom('accounts').select('public_id as value').orderBy('id', 'desc').limit(size).execute(),
  );
  const body = JSON.stringify({
    schemas: ['urn:ietf:params:scim:schemas:core:2.0:Group'],
    displayName: 'From the feed',
    members,
  });
  const headers = { authorization: `Bearer ${FEED_KEY}`, 'content-type': 'application/scim+json' };
  return async () => {
    const answer = await fetch(`${site.origin}/scim/v2/Groups`, { method: 'POST', headers, body });
    const text = await answer.text();
    if (answer.status !== 201) throw new Error(`The feed was refused: ${text}`);
  };
}

async function measureOn(site: RunningSite): Promise<Figures> {
  const { bigGroup, groups, groupsOfJoiner } = site.sizes;
  const calling = (method: string, path: string, body?: object) => () =>
    succeeded(site.as.siteAdmin.call(method, path, body));
  const group = `/usergroups/${BIG_GROUP}`;
  const steps = {
    [`Archiving a group of ${figure(bigGroup)}`]: calling('POST', `${group}/archive`, { comment }),
    'Restoring it': calling('POST', `${group}/restore`, { comment }),
    'Taking a service off it': calling('DELETE', `${group}/services/jira`),
    [`A feed makes a group of ${figure(bigGroup / 4)}`]: await feedsNewGroup(site, bigGroup / 4),
    [`Closing an account in ${groupsOfJoiner} groups`]: calling('POST', '/requests/close', {
      username: CAST.joiner,
      reason: comment,
    }),
    'Erasing it': calling('POST', `/accounts/${CAST.joiner}/erase`, { comment }),
    [`Retiring a service of ${figure(groups)} groups`]: calling('DELETE', '/services/bitbucket'),
  };
  const figures: Figures = {};
  for (const [label, step] of Object.entries(steps))
    figures[label] = await withFollowUps(site, (done) => writesDuring(site, () => step().then(done)));
  return figures;
}

export const measureCrowds = (stored: Stored) =>
  onCopy(stored, (copy) => onNewServer(copy, measureOn, MANY_SIGN_INS));
