import { addDays, addHours, subHours } from 'date-fns';
import { SITE_APPROVED } from '#model/groups/group-rules.ts';
import { AUTHENTICATION_TYPES } from '#model/sign-in/authentication.ts';
import { newAccountColumns } from '#server/store/accounts/accounts.ts';
import { exclusively } from '#server/store/db/exclusively.ts';
import { personSearchText } from '#server/store/db/search.ts';
import { saveGroup } from '#server/store/groups/groups.ts';
import { writeDirectNames } from '#server/store/groups/memberships.ts';
import { decisionColumns } from '#server/store/requests/decision-time.ts';
import { insertRequest, insertRequestUpdate } from '#server/store/requests/requests.ts';
import type { Db } from '#server/store/tables.ts';
import { CONTACT_DETAILS } from '#test/support/personas.ts';
import { type Cast, ok } from './cast.ts';
import type { DemoSite } from './demo-site.ts';
import { DESK, identityOf } from './people.ts';

const FIRST_NAMES = 'Amara Bruno Chiara Dmitri Esme Farid Greta Hiro Ines Joel Kavya Luc Noor'.split(' ');
const LAST_NAMES =
  `Acheson Delgado Ferreira Iqbal Novak Quist Rourke Szabo Wexler Abara Bellamy Castell Dahl Engel
  Fontaine Gallo Holt Ivanov Jarvis Kruse Lomax Marsh Nyberg Osei Pruitt Rinaldi Sato Thorne Ulloa Voss Yilmaz`.split(
    /\s+/,
  );
const APPLICATIONS = 64;
const LONG_AGO = 8;
const REASON = 'I have joined one of the range projects.';

/** The first few applied months ago, and the rest at uneven steps over twelve weeks. Decisions have grown quicker. */
function applicationAt(index: number, now: Date) {
  const [first, last] = [FIRST_NAMES[index % FIRST_NAMES.length], LAST_NAMES[index % LAST_NAMES.length]];
  const person = identityOf({ username: `${first[0]}${last}`.toLowerCase(), name: `${first} ${last}` });
  const hoursAgo = (APPLICATIONS - index) * 33 + ((index * 53) % 120) + (index < LONG_AGO ? 1500 : 0);
  const filed = subHours(now, hoursAgo);
  const decided = addHours(filed, 2 + (APPLICATIONS - index) * 0.4 + ((index * 7) % 11));
  const authenticationType = index % 2 === 0 ? 'token' : AUTHENTICATION_TYPES[index % 3];
  return { person, filed, decided, authenticationType, isDenied: index % 7 === 5 };
}

async function addAccount(db: Db, index: number, now: Date) {
  const { person, decided, authenticationType } = applicationAt(index, now);
  const account = { ...person, contactDetails: CONTACT_DETAILS, reason: REASON, authenticationType };
  const signedIn = new Date(
    decided.getTime() + (index < LONG_AGO ? 0.1 : 0.9) * (now.getTime() - decided.getTime()),
  );
  const { id } = await db
    .insertInto('accounts')
    .values({
      ...newAccountColumns(account, decided, addDays(decided, 365)),
      status: index % 11 === 0 ? 'locked' : index % 13 === 0 ? 'closed' : 'active',
      last_authenticated_at: signedIn.toISOString(),
      active_at: signedIn.toISOString(),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

async function addApplication(db: Db, index: number, now: Date) {
  const { person, filed, decided, authenticationType, isDenied } = applicationAt(index, now);
  const [event, status] = isDenied ? (['deny', 'denied'] as const) : (['approve', 'approved'] as const);
  const [created_at, updated_at] = [filed.toISOString(), decided.toISOString()];
  const request = await insertRequest(db, {
    ...person,
    kind: 'new',
    status,
    account_id: isDenied ? null : await addAccount(db, index, now),
    subject_key: person.email,
    claim_key: person.username,
    search_text: personSearchText(person),
    reason: REASON,
    payload: JSON.stringify({ ...CONTACT_DETAILS, authenticationType }),
    email_confirmed_at: created_at,
    adjudicator: DESK,
    created_at,
    updated_at,
    ...decisionColumns({ created_at }, { status, author: DESK, now: decided }),
  });
  const step = { request_id: request.id, comment: '' };
  await insertRequestUpdate(db, {
    ...step,
    event: 'file',
    status: 'pending',
    author: person.username,
    created_at,
  });
  await insertRequestUpdate(db, { ...step, event, status, author: DESK, created_at: updated_at });
  return request.account_id;
}

const TAPES = {
  id: 'tapes',
  name: 'Tape Library',
  description: 'Recordings of the trials before this year.',
  domain: 'TRMC',
  open_access: false,
  visibility: SITE_APPROVED,
  memberConstraint: 'None' as const,
  services: [],
  groups: [],
};

/**
 * The past that the overview charts, and something for it to point at. The API cannot backdate, so the past is
 * written to the store, and the audit log has none of it.
 */
export async function addHistory(site: DemoSite, cast: Cast) {
  const now = site.core.clock();
  await exclusively(site.core.db, async (db) => {
    const lockedAdmin = await addApplication(db, 0, now);
    for (let index = 1; index < APPLICATIONS; index++) await addApplication(db, index, now);
    await saveGroup(db, TAPES, now);
    await writeDirectNames(db, Number(lockedAdmin), TAPES.id, ['tapes-admin'], now);
  });
  await ok(
    (await cast.as('tvarga')).post('/accounts/tvarga/api-keys', { name: 'Guild calendar', expiry: 10 }),
  );
}
