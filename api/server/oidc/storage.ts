import { addSeconds, getUnixTime } from 'date-fns';
import { type Adapter, type AdapterPayload, errors } from 'oidc-provider';
import { hashSecret } from '#server/base/secrets.ts';
import { seal, unseal } from '#server/base/secrets/sealing.ts';
import { type Core, readerOf } from '#server/core/change.ts';
import { requireFingerprint } from '#server/core/current-secret.ts';
import {
  consumeOidcRecord,
  deleteOidcRecords,
  findOidcRecord,
  saveOidcRecord,
} from '#server/store/services/oidc-records.ts';
import { stampServiceSession } from '#server/store/services/service-sessions.ts';
import type { Db } from '#server/store/tables.ts';
import { clientMetadata } from './clients.ts';
import { holderOfGrant, sessionIdOf } from './grants.ts';
import { writeBeforeAnswer } from './held-writes.ts';

const hashOf = (model: string, id: string): string => hashSecret(`${model} ${id}`);

/** Keeps one of the provider's models in the site's database. Ids are often the tokens, so they are hashed. */
class RecordStorage implements Adapter {
  constructor(
    protected readonly core: Core,
    private readonly model: string,
  ) {}

  async upsert(id: string, payload: AdapterPayload, expiresIn: number): Promise<void> {
    const { db, keys, clock } = this.core;
    const id_hash = hashOf(this.model, id);
    const { grantId, userCode } = payload;
    // Left out, so that a backup with its secret holds no token. Only a look-up by user code does not bring it along.
    const jti = userCode ? id : undefined;
    const record = {
      id_hash,
      grant_hash: grantId ? hashOf(this.model, grantId) : null,
      user_code_hash: userCode ? hashOf(this.model, userCode) : null,
      sealed_payload: seal(keys.oidcRecords, id_hash, JSON.stringify({ ...payload, jti })),
      expires_at: addSeconds(clock(), expiresIn).toISOString(),
    };
    await writeBeforeAnswer(db, async (tx) => {
      // So the record lands before a rotation of the secret, or not at all.
      requireFingerprint(keys, (await saveOidcRecord(tx, record)).fingerprint);
      if (this.model === 'RefreshToken' && grantId)
        await stampServiceSession(tx, sessionIdOf(grantId), clock());
    });
  }

  async find(id: string): Promise<AdapterPayload | undefined> {
    if (this.model === 'Grant' && !(await holderOfGrant(readerOf(this.core), id))?.isInForce)
      return undefined;
    const payload = await this.read(this.core.db, 'id_hash', id);
    return payload && { ...payload, jti: id };
  }

  findByUserCode(userCode: string): Promise<AdapterPayload | undefined> {
    return this.read(this.core.db, 'user_code_hash', userCode);
  }

  /** Only a token that is bound to the provider's own session asks, and none is. */
  findByUid(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  /** The provider checks for a replay and then consumes, so two uses at once would both pass its check. */
  consume(id: string): Promise<void> {
    const { db, clock } = this.core;
    return writeBeforeAnswer(db, async (tx) => {
      if (await consumeOidcRecord(tx, hashOf(this.model, id), clock())) return undefined;
      const grantId = (await this.read(tx, 'id_hash', id))?.grantId;
      if (grantId) await deleteOidcRecords(tx, 'id_hash', hashOf('Grant', grantId));
      return new errors.InvalidGrant('already used');
    });
  }

  destroy(id: string): Promise<void> {
    return writeBeforeAnswer(this.core.db, (tx) => deleteOidcRecords(tx, 'id_hash', hashOf(this.model, id)));
  }

  revokeByGrantId(grantId: string): Promise<void> {
    const hash = hashOf(this.model, grantId);
    return writeBeforeAnswer(this.core.db, (tx) => deleteOidcRecords(tx, 'grant_hash', hash));
  }

  protected async read(
    db: Db,
    by: 'id_hash' | 'user_code_hash',
    value: string,
  ): Promise<AdapterPayload | undefined> {
    const { keys, clock } = this.core;
    const record = await findOidcRecord(db, by, hashOf(this.model, value), clock());
    if (!record) return undefined;
    const payload = JSON.parse(
      unseal(keys.oidcRecords, record.id_hash, record.sealed_payload),
    ) as AdapterPayload;
    return record.consumed_at ? { ...payload, consumed: getUnixTime(record.consumed_at) } : payload;
  }
}

/** Who is signed in comes from the portal at each call. All that is kept is the secret of a form that was shown. */
class SessionStorage extends RecordStorage {
  override async upsert(
    id: string,
    { jti, uid, kind, iat, exp, state }: AdapterPayload,
    expiresIn: number,
  ): Promise<void> {
    if (state) await super.upsert(id, { jti, uid, kind, iat, exp, state }, expiresIn);
  }
}

class ClientStorage extends RecordStorage {
  override find(clientId: string): Promise<AdapterPayload | undefined> {
    return clientMetadata(this.core, clientId);
  }
}

/** Named as the provider's own, which it does not export, so that it is logged alike. */
class AlreadyUsedError extends errors.CustomOIDCProviderError {}

/** The provider checks that a code is undecided and then saves the decision, so two at once would both pass its check. */
class DeviceCodeStorage extends RecordStorage {
  override async upsert(id: string, payload: AdapterPayload, expiresIn: number): Promise<void> {
    await writeBeforeAnswer(this.core.db, async (tx) => {
      const stored = await this.read(tx, 'id_hash', id);
      return stored?.accountId || stored?.error
        ? new AlreadyUsedError('already_used', 'the code was decided meanwhile')
        : undefined;
    });
    await super.upsert(id, payload, expiresIn);
  }
}

export function storageFor(core: Core): (model: string) => Adapter {
  const special: Record<string, typeof RecordStorage> = {
    Session: SessionStorage,
    Client: ClientStorage,
    DeviceCode: DeviceCodeStorage,
  };
  return (model) => new (special[model] ?? RecordStorage)(core, model);
}
