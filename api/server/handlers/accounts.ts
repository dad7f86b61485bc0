import type { accountsMap } from '#map/accounts.ts';
import { notFound } from '#server/base/refusal.ts';
import { findAccountByUsername } from '#server/store/accounts.ts';
import type { Handlers } from './handler.ts';
import { presentAccount } from './present-account.ts';

export const accountsHandlers: Handlers<typeof accountsMap> = {
  async getAccount({ db, actor, input }) {
    const account = await findAccountByUsername(db, input.username);
    if (!account) throw notFound();
    return presentAccount(db, actor, account);
  },
};
