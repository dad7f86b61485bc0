import { isRecord } from '#model/validate.ts';
import type { Keys } from '#server/base/secrets.ts';
import { carryPinOver } from '#server/base/secrets/pins.ts';
import { seal, unseal } from '#server/base/secrets/sealing.ts';
import type { Tables } from '#server/store/tables.ts';

/** Gives a value as it is to be stored under the new key, or undefined if its row is to be deleted. */
type Rekey = (value: string, keys: { from: string; to: string }, row: string) => string | undefined;

export interface KeyedColumn {
  key: keyof Keys;
  /** A unique column. Its value, as text, is the `row` that `seal` is given. */
  row: string;
  /** By default the value is sealed again. */
  rekey?: Rekey;
}

type Column = { [Table in keyof Tables]: `${Table}.${keyof Tables[Table] & string}` }[keyof Tables];
type SealedColumn = Extract<Column, `${string}.sealed_${string}`>;

export const sealAgain: Rekey = (value, { from, to }, row) => seal(to, row, unseal(from, row, value));

/** A record that holds its own id, as a device code must, has given that id to whoever opened an old backup. */
const sealAgainUnlessItHoldsItsId: Rekey = (value, keys, row) => {
  const payload: unknown = JSON.parse(unseal(keys.from, row, value));
  return isRecord(payload) && 'jti' in payload ? undefined : sealAgain(value, keys, row);
};

/**
 * Every column that is stored under one of the site's keys, and so must follow a new secret. Name a sealed column
 * `sealed_…`, and this does not compile until it is listed.
 */
export const KEYED_COLUMNS: Record<SealedColumn, KeyedColumn> & Partial<Record<Column, KeyedColumn>> = {
  'securid_credentials.pin_hash': { key: 'pins', row: 'account_id', rekey: carryPinOver },
  'securid_credentials.sealed_seed': { key: 'seeds', row: 'account_id' },
  'authenticator_apps.sealed_seed': { key: 'seeds', row: 'account_id' },
  'app_offers.sealed_seed': { key: 'seeds', row: 'account_id' },
  // An old backup gives these away too, so none is kept. The next use makes one that signs at once.
  'signing_keys.sealed_key': { key: 'signingKeys', row: 'id', rekey: () => undefined },
  'oidc_records.sealed_payload': { key: 'oidcRecords', row: 'id_hash', rekey: sealAgainUnlessItHoldsItsId },
  'webhooks.sealed_url': { key: 'webhooks', row: 'id' },
  'webhooks.sealed_secret': { key: 'webhooks', row: 'id' },
  'webhooks.sealed_old_secret': { key: 'webhooks', row: 'id' },
};
