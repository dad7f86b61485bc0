import { secretFromFragment } from '#model/sign-in/codes.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { message } from '#test/support/scenes/posts.ts';
import { Cast, ok } from './cast.ts';
import { addComingsAndGoings } from './comings-and-goings.ts';
import type { DemoSite } from './demo-site.ts';
import { eraseLeaver } from './erasure.ts';
import { addHistory } from './history.ts';
import { sendAdminAway } from './notices.ts';
import { ADMIN, APPLICANTS, DESK, emailOf, PEOPLE } from './people.ts';
import { addReviews } from './reviews.ts';
import { addWebhooks } from './webhooks.ts';

const GROUPS = [
  {
    admin: 'gmoreau',
    request: {
      user_group: 'radar',
      name: 'Radar Simulation',
      description: 'Signal models and the test range simulator.',
      services: ['artifactory', 'bitbucket', 'jira', 'jenkins'],
      groups: ['radar-release', 'radar-oncall'],
    },
    members: {
      mreyes: ['team', 'artifactsWrite', 'bitbucketWrite', 'release'],
      tvarga: ['team', 'bitbucketWrite', 'notification-medium'],
      lchen: ['user'],
      stanaka: ['team', 'jenkins'],
      cwhitfield: ['user'],
    },
  },
  {
    admin: 'gmoreau',
    request: {
      user_group: 'sonar',
      name: 'Sonar Processing',
      description: 'Beamforming libraries and recorded sea trials.',
      services: ['artifactory', 'bitbucket', 'sonarqube'],
    },
    members: { pnair: ['admin'], jberg: ['team', 'artifactsRead'] },
  },
  {
    admin: 'tvarga',
    request: {
      user_group: 'guild',
      name: 'Tooling Guild',
      description: 'Shared build scripts, templates and lunch talks.',
      open_access: true,
      services: ['confluence', 'repository'],
    },
    members: { mreyes: ['user'], dkowalski: ['team'] },
  },
  {
    admin: 'cwhitfield',
    request: {
      user_group: 'range_ops',
      name: 'Range Operations',
      description: 'Schedules and safety cases for live trials.',
      memberConstraint: 'DoD',
      services: ['confluence', 'jsm'],
    },
    members: {},
  },
];

async function admitPeople(cast: Cast) {
  const [founder, ...others] = PEOPLE;
  await cast.found(founder);
  for (const person of others) {
    await cast.apply(person);
    await cast.decide(ADMIN, 'new', 'approved');
    await cast.enrol(person);
    if (person.role)
      await ok(
        (await cast.as(ADMIN)).call('PUT', `/accounts/${person.username}/roles`, {
          role: person.role,
          granted: true,
        }),
      );
  }
}

async function formGroups(cast: Cast) {
  for (const { admin, request, members } of GROUPS) {
    const caller = await cast.as(admin);
    const id = request.user_group;
    await ok(caller.post('/requests/usergroup', { ...request, reason: 'The project starts this quarter.' }));
    await cast.decide(DESK, 'usergroup', 'approved');
    for (const [username, suffixes] of Object.entries<string[]>(members)) {
      const join = suffixes.map((suffix) => `${id}-${suffix}`);
      await ok(
        caller.post('/requests/membership/new', {
          user_group: id,
          username,
          join,
          reason: 'group-admin add',
        }),
      );
    }
  }
}

async function archiveOldProject(cast: Cast) {
  const lead = await cast.as('tvarga');
  const request = {
    user_group: 'lidar',
    name: 'Lidar Trials',
    description: "Last year's survey flights.",
    services: ['bitbucket', 'confluence'],
    reason: 'The trials start this quarter.',
  };
  await ok(lead.post('/requests/usergroup', request));
  await cast.decide(DESK, 'usergroup', 'approved');
  await ok(
    lead.post('/requests/membership/new', {
      user_group: 'lidar',
      username: 'jberg',
      join: ['lidar-team'],
      reason: 'group-admin add',
    }),
  );
  await ok(lead.post('/usergroups/lidar/archive', { comment: 'The final report has been delivered.' }));
}

async function makeTokens(cast: Cast) {
  const mia = await cast.as('mreyes');
  await ok(
    mia.post('/artifactory/tokens', {
      name: 'Nightly build',
      groups: ['radar-artifactsWrite'],
      duration: 90 * 86_400,
    }),
  );
  await ok(
    mia.post('/artifactory/tokens', {
      name: 'Laptop',
      groups: ['radar-artifactsRead'],
      duration: 14 * 86_400,
    }),
  );
  await ok(mia.post('/tokens', { description: 'Release script', groups: ['radar-release'], expiry: 30 }));
}

async function addServiceAccounts(cast: Cast) {
  const [gus, admin] = [await cast.as('gmoreau'), await cast.as(ADMIN)];
  const request = (user_group: string, service_account: string, name: string, reason: string) =>
    ok(gus.post('/requests/serviceaccount', { user_group, service_account, name, reason }));
  await request('radar', 'radar-ci', 'Radar builds', 'Builds the simulator each night, and publishes it.');
  await cast.decide(DESK, 'serviceaccount', 'approved');
  const join = ['radar-user', 'radar-artifactsWrite', 'radar-bitbucketRead'];
  await ok(
    gus.post('/requests/membership/new', {
      user_group: 'radar',
      username: 'radar-ci',
      join,
      reason: 'It builds.',
    }),
  );
  await ok(gus.post('/accounts/radar-ci/api-keys', { name: 'Release notes', expiry: 180, read_only: true }));
  await request('sonar', 'sonar-deploy', 'Sonar deployments', 'Deploys to the test tank.');

  const feed = { username: 'staff-feed', name: 'Staff feed', reason: 'Adds joiners and closes leavers.' };
  await ok(admin.post('/service-accounts', { ...feed, role: 'site-admin' }));
  await ok(admin.post('/accounts/staff-feed/api-keys', { name: 'Personnel system', expiry: 365 }));
}

async function openLists(site: DemoSite, cast: Cast) {
  const gus = await cast.as('gmoreau');
  const request = (name: string, details: object) =>
    ok(
      gus.post('/requests/mailinglist', {
        user_group: 'radar',
        list_id: `radar-${name}@example.org`,
        permission_group: 'radar-team',
        posting_permissions: 'closed',
        automatic_subscription: 'true',
        reason: 'The team has outgrown one thread.',
        ...details,
      }),
    );
  await request('dev', { description: 'Day-to-day development.', posting_permissions: 'open' });
  await cast.decide(DESK, 'mailinglist', 'approved');
  await request('releases', {
    description: 'Release announcements.',
    posting_permissions: 'announce',
    automatic_subscription: 'false',
  });
  await cast.decide(DESK, 'mailinglist', 'approved');
  await request('oncall', { description: 'Alerts from the range.', permission_group: 'radar-oncall' });

  await site.worker.catchUp();
  const To = 'radar-dev@example.org';
  for (const [From, Subject, body] of [
    [
      'partner@lab.example',
      'Clutter data from the spring trial',
      'The recordings are ready. Where should we put them?',
    ],
    ['offers@shop.example', 'Last chance: antennas at half price', 'Order today.'],
  ]) {
    site.mailman.post(From, To, message({ From, To, Subject }, body));
  }
}

async function queueApplications(site: DemoSite, cast: Cast) {
  const [confirmed, withCard, withSecurId, questioned, denied] = APPLICANTS;
  await cast.apply(denied, { email: 'bfoster@freemail.example', reason: 'Just curious.' });
  await cast.decide(DESK, 'new', 'denied', 'Accounts are for people who work on a supported project.');
  await cast.apply(confirmed);
  const secret = secretFromFragment(linkIn(await site.lastMailTo(emailOf(confirmed.username))).hash);
  await ok(site.visitor().post('/mail/confirm', { secret }));
  await cast.apply(withCard, {
    reason: 'I am the safety officer for the spring trials.',
    project: 'Range Operations',
  });
  await cast.apply(withSecurId, { reason: 'I integrate the sonar libraries at our site.', project: 'Sonar' });
  await cast.apply(questioned, { reason: 'Access to the wiki.' });
  await cast.decide(DESK, 'new', 'incomplete', 'Which project and contract is this for?');
}

async function queueTheRest(site: DemoSite, cast: Cast) {
  const post = async (username: string, path: string, body: object) =>
    ok((await cast.as(username)).post(path, body));
  await post('pnair', '/requests/membership/new', {
    user_group: 'radar',
    join: ['radar-team', 'radar-artifactsRead'],
    reason: 'We reuse the clutter model in sonar.',
  });
  await post('lchen', '/requests/membership/update', {
    user_group: 'radar',
    join: ['radar-team'],
    leave: ['radar-user'],
    reason: 'I now maintain the plots.',
  });
  await post('jberg', '/requests/usergroup', {
    user_group: 'telemetry',
    name: 'Telemetry',
    description: 'Ingest and replay of flight data.',
    services: ['bitbucket', 'jira'],
    reason: 'It has outgrown the sonar group.',
  });
  await post('tvarga', '/requests/profilechange', {
    username: 'tvarga',
    email: 'tomas.varga@lab.example.org',
    reason: 'Our lab has a new domain.',
  });
  await post('lchen', '/securid/authchange-certificate-to-securid', {
    bindingId: '9f8e7d6c5b4a',
    platform: 'mac',
  });

  const email = emailOf('dkowalski');
  await post(DESK, '/accounts/dkowalski/lock', { comment: 'Laptop reported lost.' });
  const bearer = await cast.mailedCode(email, 'unlock');
  await ok(
    site
      .visitor()
      .post('/requests/unlock', { email, reason: 'The laptop was found, and has been wiped.' }, { bearer }),
  );
}

async function addSecondFactors(site: DemoSite, cast: Cast) {
  await cast.turnOnSecondFactor('pnair');
  await cast.turnOnSecondFactor('jberg', 'Phone');
  const bearer = await cast.mailedCode(emailOf('jberg'), 'factors');
  const reason = 'My phone is at the bottom of the fjord. Ring me at the lab.';
  await ok(site.visitor().post('/requests/factorreset', { reason }, { bearer }));
}

export async function fill(site: DemoSite) {
  const cast = new Cast(site);
  await admitPeople(cast);
  await formGroups(cast);
  await archiveOldProject(cast);
  await makeTokens(cast);
  await addServiceAccounts(cast);
  await openLists(site, cast);
  await addWebhooks(site, cast);
  await eraseLeaver(cast);
  await addReviews(cast);
  await queueApplications(site, cast);
  await sendAdminAway(site, cast);
  await queueTheRest(site, cast);
  await addComingsAndGoings(cast);
  await addSecondFactors(site, cast);
  await addHistory(site, cast);
  return cast;
}
