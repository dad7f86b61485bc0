import { BATCH_SIZE } from '#server/base/batches.ts';
import { hashSecret } from '#server/base/secrets.ts';
import { unseal } from '#server/base/secrets/sealing.ts';
import type { Change, Core } from '#server/core/change.ts';
import { runBatch } from '#server/core/run-batch.ts';
import { countErasures, deleteErasure, findErasure, saveProgress } from '#server/store/erasure/erasures.ts';
import { noteLeftovers, purgeSearchIndex } from '#server/store/erasure/leftovers.ts';
import { deleteRowsOf, deleteThrottlesOf, oidcRecordsAfter } from '#server/store/erasure/rows.ts';
import { eraseSourceOfFollowUps } from '#server/store/groups/follow-ups.ts';
import { deleteOidcRecords } from '#server/store/services/oidc-records.ts';
import { redactAuditLog } from './audit-log.ts';
import { withoutAddressesOfOthers } from './gather.ts';
import { eraseFromDigests, eraseFromOutbox } from './outbox.ts';
import { PROSE_STEPS } from './prose.ts';
import { eraseRequests } from './requests.ts';
import { eraseReviewComments } from './review-comments.ts';
import type { Step } from './step.ts';
import { eraseFromOtherAccounts, eraseFromOtherApplications } from './vouching.ts';

const deleteOwnRows: Step = async ({ db }, { person }) => {
  await deleteRowsOf(db, person);
  if (person.account) await eraseSourceOfFollowUps(db, person.username);
  // A sign-in with an unknown address is counted under its hash.
  await deleteThrottlesOf(db, [...person.addresses, ...person.addresses.map(hashSecret)]);
};

/** Whose a record is, only its sealed payload tells. */
const deleteSignOnRecords: Step = async ({ db, keys }, { person: { account }, done_through }) => {
  if (!account) return undefined;
  const records = await oidcRecordsAfter(db, done_through, BATCH_SIZE);
  for (const { id_hash, sealed_payload } of records) {
    if (unseal(keys.oidcRecords, id_hash, sealed_payload).includes(account.publicId))
      await deleteOidcRecords(db, 'id_hash', id_hash);
  }
  return records[BATCH_SIZE - 1]?.id_hash;
};

/** It rewrites the whole index, so a run of erasures leaves it to the last. */
const mergeSearchIndex: Step = async ({ db }, { done_through }) => {
  if ((await countErasures(db)) > 1) return undefined;
  return (await purgeSearchIndex(db, { isFirstBatch: done_through === '' })) && 'begun';
};

/** In order. The mail comes first, as it finds the comments that it quotes by their text. */
const STEPS = Object.entries<Step>({
  outbox: eraseFromOutbox,
  digests: eraseFromDigests,
  requests: eraseRequests,
  'other accounts': eraseFromOtherAccounts,
  'other applications': eraseFromOtherApplications,
  ...PROSE_STEPS,
  'review comments': eraseReviewComments,
  'own rows': deleteOwnRows,
  'single sign-on': deleteSignOnRecords,
  'audit log': redactAuditLog,
  'search index': mergeSearchIndex,
});

async function advance(change: Change, id: number): Promise<'more' | void> {
  const { db } = change;
  const erasure = await findErasure(db, id);
  if (!erasure) return;
  // A step that this release does not know starts it all again.
  const known = STEPS.findIndex(([name]) => name === erasure.step);
  const [current, following] = STEPS.slice(Math.max(known, 0));
  const person = await withoutAddressesOfOthers(change, erasure.person);
  const next = await current?.[1](change, {
    ...erasure,
    person,
    done_through: known < 0 ? '' : erasure.done_through,
  });

  const step = (next ? current : following)?.[0];
  if (step) {
    await saveProgress(db, erasure.id, { step, done_through: next ?? '' });
    return 'more';
  }
  await deleteErasure(db, erasure.id);
  await noteLeftovers(db);
}

/** Does one batch. Its progress commits with it. */
export function continueErasure(core: Core, id: number): Promise<'more' | void> {
  return runBatch(core, { actor: null, source: 'erasure' }, (change) => advance(change, id));
}

/** If this is cut short, the worker goes on. */
export async function finishErasure(core: Core, id: number): Promise<void> {
  while (await continueErasure(core, id));
}
