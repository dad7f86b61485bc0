import type { accountsMap } from '#map/accounts.ts';
import type { Handlers } from '#server/handlers/handler.ts';
import { presentAccount } from './present-account.ts';

export const accountsHandlers: Handlers<typeof accountsMap> = {
  getAccount: (call) => presentAccount(call, call.actor, call.input.username),
};
