import { dayOf } from '#model/days.ts';
import { TOKEN_NAMES, type TokenKind } from '#model/services/access-tokens.ts';
import { bulleted, bulletedNames } from './bullets.ts';
import type { Message } from './message.ts';

/** Directory passwords are on the page of personal tokens. */
export const TOKEN_PAGES: Record<TokenKind, string> = {
  artifact: '/tokens/artifactory',
  personal: '/tokens/services',
};

export function tokenRevokedMail(token: { kind: TokenKind; description: string }, lostName: string): Message {
  return {
    kind: 'security',
    subject: 'An access token was revoked',
    paragraphs: [
      `Your ${TOKEN_NAMES[token.kind]} "${token.description}" was revoked, as you no longer hold ${lostName}.`,
    ],
  };
}

interface ListedToken {
  kind: TokenKind;
  description: string;
  issued_at: string;
  expires_at: string;
}

function listOf(tokens: ListedToken[]): string {
  const day = (time: string): string => dayOf(new Date(time));
  return bulleted(
    tokens.map(
      ({ kind, description, issued_at, expires_at }) =>
        `"${description}" (${TOKEN_NAMES[kind]}, made ${day(issued_at)}, good until ${day(expires_at)})`,
    ),
  );
}

export function tokensRevokedMail(tokens: ListedToken[], why: string): Message {
  return {
    kind: 'security',
    subject: 'Access tokens of yours were revoked',
    paragraphs: [`These access tokens were revoked ${why}:\n${listOf(tokens)}`],
  };
}

const REVOKE_HERE = {
  lead: 'If you did not make one of them, tell us at once, and revoke it under Tokens:',
  path: TOKEN_PAGES.personal,
};

export function tokensStillLiveMail(tokens: ListedToken[]): Message {
  return {
    kind: 'security',
    subject: 'Your access tokens still work',
    paragraphs: [`Your sign-in has a new credential. These access tokens still work:\n${listOf(tokens)}`],
    link: REVOKE_HERE,
  };
}

export function passwordsRevokedMail(passwords: { name: string }[], why: string): Message {
  return {
    kind: 'security',
    subject: 'Directory passwords of yours were revoked',
    paragraphs: [`These directory passwords were revoked ${why}:\n${bulletedNames(passwords)}`],
  };
}

export function passwordsStillLiveMail(passwords: { name: string }[]): Message {
  return {
    kind: 'security',
    subject: 'Your directory passwords still work',
    paragraphs: [
      `Your sign-in has a new credential. These directory passwords still work:\n${bulletedNames(passwords)}`,
    ],
    link: REVOKE_HERE,
  };
}
