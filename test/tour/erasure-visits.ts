import { ok } from '#test/demo/cast.ts';
import { ERASED_PERSON } from '#test/demo/erasure.ts';
import { ADMIN } from '#test/demo/people.ts';
import { press } from '#test/support/browser/browser.ts';
import type { Scene } from './scene.ts';
import type { Visit } from './visit.ts';

export async function erasureVisits({ cast, closed }: Scene): Promise<Visit[]> {
  const { rows } = await ok(
    (await cast.as(ADMIN)).get(`/requests/new?status=approved&term=${ERASED_PERSON}`),
  );
  return [
    {
      name: 'account-erase',
      as: ADMIN,
      address: `/manage-accounts/${closed.username}`,
      title: `${closed.name} (${closed.username})`,
      act: (page) => press(page, 'Erase Account'),
      dialog: 'This cannot be undone.',
    },
    {
      name: 'request-erased',
      as: ADMIN,
      address: `/list-account-requests/${rows[0].id}`,
      title: `New Account Request: ${ERASED_PERSON}`,
      shows: 'have been erased',
    },
    {
      name: 'account-erased',
      as: ADMIN,
      address: `/manage-accounts/${ERASED_PERSON}`,
      title: `Erased Person (${ERASED_PERSON})`,
      shows: 'ticket 4417',
    },
  ];
}
