import { SECURITY_PAGE } from '#model/sign-in/proofs.ts';
import { bulleted } from './bullets.ts';
import type { Message } from './message.ts';

const SECURITY_LINK = { lead: 'Your passkeys and second factor are here:', path: SECURITY_PAGE };

/** `news` is one sentence about the account's passkeys or second factor. */
export function factorNewsMail(username: string, subject: string, news: string): Message {
  return {
    kind: 'security',
    subject,
    paragraphs: [`This is about your account ${username}. ${news}`, 'If it was not you, tell us at once.'],
    link: SECURITY_LINK,
  };
}

export function codesGuessedAtMail(username: string): Message {
  return {
    kind: 'security',
    subject: 'Wrong codes were entered for your account',
    paragraphs: [
      `Someone who has the authentication token of your account ${username}, or is signed in to it, has entered several wrong second-factor codes.`,
      'If it was not you, reset your token, and tell us at once.',
    ],
    link: { lead: 'Reset your token here:', path: '/reset-authentication-token' },
  };
}

export function passkeysStillLiveMail(passkeys: { name: string }[]): Message {
  return {
    kind: 'security',
    subject: 'Your passkeys still work',
    paragraphs: [
      'Your credential was replaced, and these passkeys still sign in to your account:',
      bulleted(passkeys.map(({ name }) => name)),
      'Remove any that you do not know.',
    ],
    link: SECURITY_LINK,
  };
}

export function factorResetRequestedMail(username: string): Message {
  return {
    kind: 'security',
    subject: 'A reset of your second factor was requested',
    paragraphs: [
      `We received a request to remove the passkeys and second factor of your account ${username}. They work until staff approve it.`,
      'If the request is not yours, someone can read your mail. Cancel it, and tell us at once.',
    ],
    link: { lead: 'Your requests are here:', path: '/my-requests' },
  };
}

export function factorsResetMail(username: string): Message {
  return {
    kind: 'security',
    subject: 'Your passkeys and second factor were reset',
    paragraphs: [
      `Staff removed every passkey, authenticator app and recovery code of your account ${username}, and ended its sign-ins. You can now sign in without them, and set up new ones.`,
      'If you did not ask for this, tell us at once.',
    ],
    link: SECURITY_LINK,
  };
}
