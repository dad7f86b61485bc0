import type { Configuration } from '#model/configuration.ts';
import type { AuthenticationType } from '#model/sign-in/authentication.ts';
import { type CodePurpose, ENROLMENT_HOURS } from '#model/sign-in/codes.ts';
import type { Message } from './message.ts';

/** What a person must do before they can sign in with a new credential. */
export interface FirstStep {
  text: string;
  lead: string;
  /** The flow that the link opens. Without one, there is nothing to set up. */
  flow?: CodePurpose;
}

const LINK_LIFE = `The link below works once, for ${ENROLMENT_HOURS} hours; after that,`;

const STAFF_ISSUE_TOKEN = 'You sign in with SecurID. Staff will send you the token for your authenticator.';

const FIRST_STEPS: Record<
  Exclude<AuthenticationType, 'securid'> | Configuration['securid_verifier'],
  FirstStep
> = {
  token: {
    text: `You sign in with an authentication token. ${LINK_LIFE} use "Reset your authentication token" on the sign-in page.`,
    lead: 'Generate your token here:',
    flow: 'reset',
  },
  certificate: {
    text: 'You sign in with the smart card that was presented with the request.',
    lead: 'Sign in here:',
  },
  'built-in': {
    text: `You sign in with a PIN and a code from an authenticator app. ${LINK_LIFE} its page mails you a new one.`,
    lead: 'Set up your authenticator and PIN here:',
    flow: 'authenticator',
  },
  radius: {
    text: `${STAFF_ISSUE_TOKEN} ${LINK_LIFE} use "Set a new PIN" on the sign-in page.`,
    lead: 'Choose your PIN here:',
    flow: 'pin',
  },
  'radius-with-pin': {
    text: `${STAFF_ISSUE_TOKEN} If you have no PIN yet, leave that field empty, and you will be asked to choose one.`,
    lead: 'Sign in here:',
  },
};

/** An import brings no card along. */
const REGISTER_CARD: FirstStep = {
  text: `You sign in with a smart card, once you have registered it. ${LINK_LIFE} its page mails you a new one.`,
  lead: 'Register your card here:',
  flow: 'certificate',
};

const OCCASIONS = {
  approved: { subject: 'Your account is approved', news: 'Your account is approved.' },
  imported: { subject: 'Your account is ready', news: 'An account has been made for you.' },
  methodChanged: {
    subject: 'Your authentication change is approved',
    news: 'The change to your sign-in is approved, and the new credential replaces your earlier one.',
  },
};

export function firstStepFor(method: AuthenticationType, site: Configuration, hasCard: boolean): FirstStep {
  const steps: Record<AuthenticationType, FirstStep> = {
    token: FIRST_STEPS.token,
    certificate: hasCard ? FIRST_STEPS.certificate : REGISTER_CARD,
    securid: FIRST_STEPS[site.securid_verifier],
  };
  return steps[method];
}

export function enrolmentMail(
  account: { first_name: string; username: string },
  occasion: keyof typeof OCCASIONS,
  { text, lead }: FirstStep,
  path: string,
): Message {
  const { subject, news } = OCCASIONS[occasion];
  return {
    kind: 'security',
    subject,
    paragraphs: [`Hello ${account.first_name},`, `${news} Your username is ${account.username}.`, text],
    link: { lead, path },
  };
}
