import type { SelectQueryBuilder } from 'kysely';
import type { Page, PageQuery } from '#model/paging.ts';
import { isOpen, type RequestColumns, stored, type StoredRequest } from './requests.ts';
import { fetchPage, mapPage, matchesTerm } from './search.ts';
import type { Db, Tables } from './tables.ts';

interface Person {
  id: number;
  username: string;
}

/** What the person filed, and what is about them. */
function requestsOf(db: Db, person: Person): SelectQueryBuilder<Tables, 'requests', RequestColumns> {
  return db
    .selectFrom('requests')
    .selectAll()
    .where((eb) => eb('account_id', '=', person.id).or('submitter', '=', person.username));
}

export async function listRequestsOf(db: Db, person: Person, page: PageQuery): Promise<Page<StoredRequest>> {
  const query = requestsOf(db, person).where(matchesTerm('search_text', page.term)).orderBy('id', 'desc');
  return mapPage(await fetchPage(query, page), stored);
}

export async function findRequestOf(db: Db, person: Person, id: number): Promise<StoredRequest | undefined> {
  const row = await requestsOf(db, person).where('id', '=', id).executeTakeFirst();
  return row && stored(row);
}

export async function openRequestsOf(db: Db, person: Person): Promise<StoredRequest[]> {
  return (await requestsOf(db, person).where(isOpen).orderBy('id').execute()).map(stored);
}

/** A request keeps the address to which its decision is mailed. */
export async function readdressOpenRequests(db: Db, accountId: number, email: string): Promise<void> {
  await db.updateTable('requests').set({ email }).where('account_id', '=', accountId).where(isOpen).execute();
}
