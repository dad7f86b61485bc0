import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  namesInSlot,
  namesOfferedBy,
  nestedNames,
  parseGroupName,
  slotsOf,
} from '#model/groups/group-names.ts';
import {
  applyDifference,
  differenceBetween,
  gainsOver,
  withoutGains,
} from '#model/groups/membership-difference.ts';
import { BUILT_IN_IDS, BUILT_IN_SERVICES } from '#model/services/built-in.ts';
import { signedIn } from '#test/support/personas.ts';
import { addGroup, changeMembership, giveCertificate, heldBy } from '#test/support/scenes/groups.ts';
import { startSite } from '#test/support/site.ts';

const CATALOGUE = { services: BUILT_IN_SERVICES.map((service) => ({ ...service, is_offered: true })) };
const SEED = 20_261_225;
const RADAR = { id: 'radar', services: BUILT_IN_IDS, groups: ['radar-ops', 'radar-qa', 'radar-a-b'] };

const membership = fc
  .tuple(
    fc.subarray(RADAR.groups),
    ...slotsOf(RADAR).map((slot) =>
      fc.subarray(namesInSlot('radar', slot, CATALOGUE), {
        minLength: slot === 'role' ? 1 : 0,
        maxLength: 1,
      }),
    ),
  )
  .map((parts) => parts.flat());
const holding = fc.oneof(
  { weight: 5, arbitrary: membership },
  { weight: 1, arbitrary: fc.constant<string[]>([]) },
);

test('a name splits at its first hyphen, and a standard suffix is known whatever its case', () => {
  expect(parseGroupName('radar-artifactswrite', CATALOGUE)).toMatchObject({
    group: 'radar',
    suffix: 'artifactsWrite',
    slot: 'artifactory',
    label: 'Write',
  });
  expect(parseGroupName('radar_2-notification-high', CATALOGUE)).toMatchObject({
    group: 'radar_2',
    slot: 'notification',
  });
  expect(parseGroupName('radar-team-admin', CATALOGUE)).toMatchObject({
    group: 'radar',
    suffix: 'team-admin',
    slot: undefined,
  });
  expect(
    nestedNames(['radar-admin', 'radar-bitbucketWrite', 'radar-notification-high', 'radar-ops'], CATALOGUE),
  ).toEqual(['radar-user', 'radar-team', 'radar-bitbucketRead']);
});

test('applying the difference to the current state gives the chosen state, and it holds nothing else', () => {
  fc.assert(
    fc.property(holding, holding, (current, chosen) => {
      const difference = differenceBetween(current, chosen);
      expect(applyDifference(current, difference, CATALOGUE).toSorted()).toEqual(chosen.toSorted());
      const unchanged = current.filter((name) => chosen.includes(name));
      expect([...difference.join, ...difference.leave].filter((name) => unchanged.includes(name))).toEqual(
        [],
      );
    }),
    { seed: SEED, numRuns: 500 },
  );
});

test('the part that applies at once gains nothing, and what waits is nothing but gains', () => {
  fc.assert(
    fc.property(membership, holding, (current, chosen) => {
      const atOnce = withoutGains(current, chosen, CATALOGUE);
      const waiting = differenceBetween(atOnce, chosen);
      expect(gainsOver(current, atOnce, CATALOGUE)).toEqual([]);
      expect(gainsOver(atOnce, waiting.join, CATALOGUE)).toEqual(waiting.join);
      expect(applyDifference(atOnce, waiting, CATALOGUE).toSorted()).toEqual(chosen.toSorted());
    }),
    { seed: SEED, numRuns: 500 },
  );
});

const PEOPLE = ['ann', 'bob', 'cat', 'dan'];
const WITH_CERTIFICATE = ['ann', 'cat'];
const person = fc.constantFrom(...PEOPLE);
const roles = ['user', 'team', 'admin'];
const offered = namesOfferedBy({ id: 'g', services: ['jira'], groups: ['g-ops'] }, CATALOGUE).map((name) =>
  name.slice(2),
);
const suffixes = fc.subarray(offered, { maxLength: 2 });
const roleOrAny = fc.oneof(fc.subarray(roles, { minLength: 1, maxLength: 1 }), suffixes);

const operation = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      type: fc.constant('change'),
      by: person,
      about: fc.option(person, { freq: 2 }),
      join: roleOrAny,
      leave: fc.constantFrom<string[]>([], ['admin']),
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      type: fc.constant('change'),
      by: person,
      about: fc.option(person, { freq: 2 }),
      join: fc.subarray(offered, { maxLength: 1 }),
      leave: roleOrAny,
    }),
  },
  {
    weight: 3,
    arbitrary: fc.record({ type: fc.constantFrom('approved', 'approved', 'denied'), by: person }),
  },
  {
    weight: 1,
    arbitrary: fc.record({
      type: fc.constant('edit'),
      by: person,
      open_access: fc.boolean(),
      memberConstraint: fc.constantFrom('None', 'DoD'),
    }),
  },
);

test('whatever people do, each member has one role, DoD holds, an admin stays, and only admins give more than "user"', async () => {
  const site = await startSite();
  const callers: Record<string, Awaited<ReturnType<typeof signedIn>>> = {};
  for (const username of PEOPLE) callers[username] = await signedIn(site, { username });
  for (const username of WITH_CERTIFICATE) await giveCertificate(site, username);
  let groups = 0;
  const seen = new Set<string>();

  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('ann', 'bob'),
      fc.array(operation, { minLength: 25, maxLength: 25 }),
      async (founder, operations) => {
        const id = `g${++groups}`;
        await addGroup(site, id, founder, { services: ['jira'] });
        const named = (list: string[]) => list.map((suffix) => `${id}-${suffix}`);
        const holdings = async () =>
          Object.fromEntries(
            await Promise.all(PEOPLE.map(async (name) => [name, await heldBy(site, name, id)])),
          );

        for (const step of operations) {
          const caller = callers[step.by];
          const before = await holdings();
          const oldest = site.db
            .selectFrom('requests')
            .select('id')
            .where('group_id', '=', id)
            .where('status', '=', 'pending')
            .orderBy('id');
          const { status } =
            'join' in step
              ? await changeMembership(caller, {
                  user_group: id,
                  username: step.about ?? undefined,
                  join: named(step.join),
                  leave: named(step.leave),
                })
              : 'open_access' in step
                ? await caller.post(`/usergroups/${id}`, { name: id, description: id, ...step })
                : await caller.post(
                    `/requests/membership/${(await oldest.executeTakeFirst())?.id ?? 9999}/${step.type}`,
                  );
          expect(status).toBeLessThan(500);
          seen.add(`${step.type} ${status}`);

          const after = await holdings();
          const group = (await caller.get(`/usergroups/${id}`)).body;
          const members = PEOPLE.filter((name) => after[name].length > 0);
          const wasAdmin = before[step.by].includes(`${id}-admin`);
          const mayBeMembers = group.memberConstraint === 'DoD' ? WITH_CERTIFICATE : PEOPLE;
          const gains = PEOPLE.flatMap((name) =>
            gainsOver(before[name], after[name], CATALOGUE).map((gain) => `${name} ${gain}`),
          );
          const freeGain = group.open_access ? `${step.by} ${id}-user` : undefined;

          expect(status === 200 ? before : after).toEqual(before);
          expect(
            members.filter((name) => named(roles).filter((role) => after[name].includes(role)).length !== 1),
          ).toEqual([]);
          expect(members.filter((name) => !mayBeMembers.includes(name))).toEqual([]);
          expect(members.some((name) => after[name].includes(`${id}-admin`))).toBe(true);
          expect(gains.filter((gain) => !wasAdmin && gain !== freeGain)).toEqual([]);
          seen.add(group.memberConstraint);
        }
      },
    ),
    { seed: SEED, numRuns: 16 },
  );
  // The sequences must reach the interesting cases, or the invariants would hold for no reason.
  expect([...seen]).toEqual(
    expect.arrayContaining(['DoD', 'approved 200', 'approved 403', 'change 200', 'change 409', 'edit 409']),
  );
});
