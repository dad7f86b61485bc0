import { type Insertable, type Selectable, type SelectQueryBuilder, sql } from 'kysely';
import type { Page, PageQuery } from '#model/paging.ts';
import type { TokenKind } from '#model/services/access-tokens.ts';
import { inBatches } from '#server/base/batches.ts';
import { deleteSome } from '#server/store/db/delete-some.ts';
import { fetchPage, fold, matchesTerm } from '#server/store/db/search.ts';
import { stamp } from '#server/store/db/stamp.ts';
import type { Db, Tables } from '#server/store/tables.ts';

type TokenColumns = Selectable<Tables['access_tokens']>;

/** `scopes` has the group names, separated by commas, which no name contains. */
export type TokenRow = TokenColumns & { scopes: string | null };

/** One person's tokens of one kind. */
export interface TokenOwnerAndKind {
  accountId: number;
  kind: TokenKind;
}

export function scopesOf(token: TokenRow): string[] {
  return token.scopes?.split(',').toSorted() ?? [];
}

function tokens(db: Db): SelectQueryBuilder<Tables, 'access_tokens', TokenRow> {
  const scopes = sql<string | null>`(
    select string_agg(group_name, ',') from access_token_scopes where token_id = access_tokens.id)`;
  return db.selectFrom('access_tokens').selectAll().select(scopes.as('scopes'));
}

function tokensOfKind(db: Db, { accountId, kind }: TokenOwnerAndKind): ReturnType<typeof tokens> {
  return tokens(db).where('account_id', '=', accountId).where('kind', '=', kind);
}

export function listTokens(db: Db, owned: TokenOwnerAndKind, page: PageQuery): Promise<Page<TokenRow>> {
  return fetchPage(
    tokensOfKind(db, owned).where(matchesTerm('search_text', page.term)).orderBy('id', 'desc'),
    page,
  );
}

export function findToken(db: Db, owned: TokenOwnerAndKind, id: number): Promise<TokenRow | undefined> {
  return tokensOfKind(db, owned).where('id', '=', id).executeTakeFirst();
}

export async function countLiveTokens(db: Db, owned: TokenOwnerAndKind, now: Date): Promise<number> {
  const { total } = await tokensOfKind(db, owned)
    .where('expires_at', '>', now.toISOString())
    .clearSelect()
    .select((eb) => eb.fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  return total;
}

/** Of both kinds, newest first. */
export function liveTokensOf(db: Db, accountId: number, now: Date): Promise<TokenRow[]> {
  return tokens(db)
    .where('account_id', '=', accountId)
    .where('expires_at', '>', now.toISOString())
    .orderBy('id', 'desc')
    .execute();
}

export function findLiveToken(db: Db, tokenHash: string, now: Date): Promise<TokenRow | undefined> {
  return tokens(db)
    .where('token_hash', '=', tokenHash)
    .where('expires_at', '>', now.toISOString())
    .executeTakeFirst();
}

export async function insertToken(
  db: Db,
  token: Omit<Insertable<Tables['access_tokens']>, 'search_text'>,
  scopes: string[],
): Promise<number> {
  const { id } = await db
    .insertInto('access_tokens')
    .values({ ...token, search_text: fold(token.description) })
    .returning('id')
    .executeTakeFirstOrThrow();
  const rows = scopes.map((group_name) => ({ token_id: id, group_name }));
  if (rows.length > 0) await db.insertInto('access_token_scopes').values(rows).execute();
  return id;
}

/** Compare-and-set, as for a sign-in's stamp. */
export function stampUsed(db: Db, token: TokenRow, now: Date): Promise<void> {
  return stamp(
    db,
    `token ${token.id}`,
    db
      .updateTable('access_tokens')
      .set({ last_used_at: now.toISOString() })
      .where('id', '=', token.id)
      .where('last_used_at', token.last_used_at === null ? 'is' : '=', token.last_used_at),
  );
}

export async function deleteToken(db: Db, id: number): Promise<void> {
  await db.deleteFrom('access_tokens').where('id', '=', id).execute();
}

/** Deletes and returns these people's live tokens that have the name among their scopes. */
export async function deleteTokensScopedTo(
  db: Db,
  name: string,
  accountIds: number[],
  now: Date,
): Promise<TokenColumns[]> {
  const scoped = db.selectFrom('access_token_scopes').select('token_id').where('group_name', '=', name);
  const deleted: TokenColumns[] = [];
  for (const batch of inBatches(accountIds)) {
    const query = db
      .deleteFrom('access_tokens')
      .where('account_id', 'in', batch)
      .where('id', 'in', scoped)
      .where('expires_at', '>', now.toISOString());
    deleted.push(...(await query.returningAll().execute()));
  }
  return deleted;
}

export function deleteTokensExpiredBy(db: Db, time: Date): Promise<'more' | undefined> {
  return deleteSome(db, 'access_tokens', sql`expires_at < ${time.toISOString()}`);
}

/** Every name to which a token of one of these accounts is scoped. */
export async function namesInTokensOf(db: Db, accountIds: number[]): Promise<Set<string>> {
  const names = new Set<string>();
  for (const batch of inBatches(accountIds)) {
    const theirs = db.selectFrom('access_tokens').select('id').where('account_id', 'in', batch);
    const scopes = db.selectFrom('access_token_scopes').select('group_name').where('token_id', 'in', theirs);
    for (const { group_name } of await scopes.execute()) names.add(group_name);
  }
  return names;
}

export function artifactoryTokensOf(db: Db, accountId: number): Promise<TokenRow[]> {
  return tokensOfKind(db, { accountId, kind: 'artifact' }).where('artifactory_id', 'is not', null).execute();
}
