import { describe, expect, test } from 'vitest';
import { signedIn } from '#test/support/personas.ts';
import { addServiceAccount, makeKey, statusOf } from '#test/support/scenes/api-keys.ts';
import { chainFault, closeAndErase, columnsWith } from '#test/support/scenes/erasure.ts';
import { addPasskey, signInWithPasskey } from '#test/support/scenes/factors.ts';
import { addGroup, addMember, heldBy, takeGroupStep } from '#test/support/scenes/groups.ts';
import { invitationStates, invite } from '#test/support/scenes/invitations.ts';
import { startReview, startWithMembers } from '#test/support/scenes/reviews.ts';
import { NONE_WORKS, startWithService } from '#test/support/scenes/single-sign-on.ts';
import { nameStandIn, STAND_IN } from '#test/support/scenes/stand-ins.ts';
import { daysLater, inDays } from '#test/support/time-passing.ts';

const accountSeenBy = async (staff, username: string) => (await staff.get(`/accounts/${username}`)).body;

describe('a service account in a running review, when its group is archived,', () => {
  async function start() {
    const { site, ada, gus, mia } = await startWithMembers();
    await addServiceAccount(site, 'radar-ci', 'radar');
    const script = await makeKey(site, gus, 'radar-ci');
    return { site, ada, gus, mia, script };
  }

  test('cannot be decided or unlocked, and comes back with the group whatever silence does', async () => {
    const { site, ada, gus, script } = await start();
    const review = await startReview(site, ada, { scope: 'privileged', groups: [], on_silence: 'remove' });
    await takeGroupStep(gus, 'archive');
    expect(await review.decide(ada, 'radar-ci', 'keep')).toContain('no longer has this access');
    const unlock_obstacle = 'radar-ci belongs to radar, which is archived. Restore the group first.';
    expect(await accountSeenBy(ada, 'radar-ci')).toMatchObject({
      actions: ['lock', 'close'],
      unlock_obstacle,
    });
    expect((await ada.get('/service-accounts/radar-ci')).body).toMatchObject({ unlock_obstacle });

    await review.close();
    await takeGroupStep(ada, 'restore');
    expect(await review.outcomes()).toMatchObject({ 'radar-ci': 'ended', gus: 'ended' });
    expect(await review.fault()).toBeNull();
    expect((await accountSeenBy(ada, 'radar-ci')).status).toBe('active');
    expect(await statusOf(script)).toBe(401);
  });

  test('stays locked after the restore if a reviewer had removed it, and can only then be unlocked', async () => {
    const { site, ada, gus } = await start();
    const review = await startReview(site, ada, { scope: 'privileged', groups: [] });
    expect(await review.decide(gus, 'radar-ci', 'remove', { comment: 'Unused.' })).toBeNull();
    await takeGroupStep(gus, 'archive');
    expect((await accountSeenBy(ada, 'radar-ci')).actions).toEqual(['close']);
    await takeGroupStep(ada, 'restore');
    expect(await accountSeenBy(ada, 'radar-ci')).toMatchObject({
      status: 'locked',
      actions: ['unlock', 'close'],
    });
  });

  test('keeps its place in another group, whose reviewer can still remove it', async () => {
    const { site, ada, gus, mia } = await start();
    await addGroup(site, 'sonar', 'mia');
    await addMember(site, 'sonar', 'radar-ci', 'team');
    const review = await startReview(site, ada, { groups: ['sonar'] });
    await takeGroupStep(gus, 'archive');
    expect(await review.decide(mia, 'radar-ci', 'remove', { comment: 'Its project is over.' })).toBeNull();
    await takeGroupStep(ada, 'restore');
    expect(await heldBy(site, 'radar-ci', 'sonar')).toEqual([]);
  });
});

test("an erasure in a running review takes a person's passkey and service session, and the service is told", async () => {
  const { site, ada, mia, signOn, usesOf, logouts } = await startWithService();
  await addMember(site, 'radar', 'mia', 'team');
  const passkey = await addPasskey(site, mia, { name: 'Quokka laptop' });
  const tokens = await signOn();
  const review = await startReview(site, ada);
  await closeAndErase(ada, 'mia');

  expect(await usesOf(tokens)).toEqual(NONE_WORKS);
  expect(await logouts()).toMatchObject([{ sub: tokens.claims()?.sub }]);
  expect((await signInWithPasskey(site.visitor(), passkey)).status).toBe(401);
  await review.close();
  expect(await review.item('mia')).toMatchObject({ name: 'Erased Person', outcome: 'ended' });
  expect(await review.fault()).toBeNull();
  expect(await columnsWith(site.db, /Quokka|Mia Member|mia@example/i)).toEqual([]);
  expect(await chainFault(site)).toBeUndefined();
});

test.for(['a review removes', 'an end date takes'])(
  'when %s an admin, their stand-in, their invitation and the key that they made all stop',
  async (how) => {
    const { site, ada, gus } = await startWithMembers();
    await addMember(site, 'radar', 'lee', 'admin');
    await addServiceAccount(site, 'radar-ci', 'radar');
    await signedIn(site, STAND_IN);
    await nameStandIn(site, gus);
    await invite(gus, 'zoe@example.org');
    const script = await makeKey(site, gus, 'radar-ci');
    const standing = async () => ({
      standIns: (await ada.get('/usergroups/radar/stand-ins')).body.rows.length,
      isInvited: (await invitationStates(ada))['zoe@example.org'] === 'invited',
      key: await statusOf(script),
    });
    expect(await standing()).toEqual({ standIns: 1, isInvited: true, key: 200 });

    const review = await startReview(site, ada);
    const refusal =
      how === 'a review removes'
        ? await review.decide(ada, 'gus', 'remove', { comment: 'Left.' })
        : await review.decide(ada, 'gus', 'keep', { ends_on: inDays(site, 1) });
    expect(refusal).toBeNull();
    await daysLater(site, 1, ada);
    expect(await standing()).toEqual({ standIns: 0, isInvited: false, key: 401 });
  },
);
