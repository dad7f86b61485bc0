import { dayOf } from '#model/days.ts';
import { API_KEYS_PAGE } from '#model/sign-in/api-keys.ts';
import { bulletedNames } from './bullets.ts';
import type { Message } from './message.ts';

export function keyExpiringMail(key: {
  name: string;
  expires_at: string;
  last_used_at: string | null;
}): Message {
  const day = dayOf(new Date(key.expires_at));
  const use = key.last_used_at
    ? `was last used on ${dayOf(new Date(key.last_used_at))}`
    : 'has never been used';
  return {
    kind: 'expiry',
    subject: `An API key expires on ${day}`,
    paragraphs: [`The API key "${key.name}" expires on ${day} (UTC). It ${use}.`],
    link: { lead: 'If it is still needed, make its successor here:', path: API_KEYS_PAGE },
  };
}

/** `why` completes "revoked …". */
export function keysRevokedMail(keys: { name: string }[], why: string): Message {
  return {
    kind: 'security',
    subject: 'API keys were revoked',
    paragraphs: [`These API keys were revoked ${why}:\n${bulletedNames(keys)}`],
  };
}

export function keysStillLiveMail(keys: { name: string }[]): Message {
  return {
    kind: 'security',
    subject: 'Your API keys still work',
    paragraphs: [`Your sign-in has a new credential. These API keys still work:\n${bulletedNames(keys)}`],
    link: {
      lead: 'If you did not make one of them, tell us at once, and revoke it here:',
      path: API_KEYS_PAGE,
    },
  };
}
