import { assertEvent, assign, type DoneActorEvent, type ErrorActorEvent, setup } from 'xstate';
import type { Session } from '#model/accounts/permissions.ts';
import { type Failure, toFailure } from '#model/failure.ts';
import {
  type AuthenticationType,
  type Credentials,
  defaultAuthentication,
} from '#model/sign-in/authentication.ts';
import type { Assertion } from '#model/sign-in/passkeys.ts';
import type { Factor, GivenProof } from '#model/sign-in/proofs.ts';
import { DEFAULT_PAGE } from '#model/sign-in/redirect.ts';
import { call, keepFailure, NO_FAILURE } from './calls.ts';
import { type Arrival, destinationAfterSignIn, destinationWithoutSignIn } from './login-destination.ts';

export interface LoginChoices {
  userType: 'new' | 'returning';
  method: AuthenticationType;
}

interface LoginInput extends Arrival {
  /** A service wants a new sign-in, even from someone who is signed in. */
  again?: boolean;
  remembered: Partial<LoginChoices>;
}

interface LoginContext extends Omit<LoginInput, 'remembered'>, LoginChoices {
  agreement: string;
  question: Question | undefined;
  failure: Failure | undefined;
  destination: string;
}

interface Loaded {
  session: Session | undefined;
  agreement: string;
  /** Where someone who is signed in already must go, if a service sent them here. */
  detour?: string;
}

export interface SignInAttempt {
  method: AuthenticationType;
  /** A certificate needs none. They pass from the event to the call, and are never kept in the context. */
  credentials: Credentials | undefined;
  agreementAccepted: boolean;
}

export interface ChallengeAnswer {
  challenge: string;
  answer: string;
  agreementAccepted: boolean;
}

export interface PasskeyAttempt {
  /** Set where autofill has got it already. Otherwise the browser is to prompt for one. */
  passkey: Assertion | undefined;
  agreementAccepted: boolean;
}

export interface FactorAnswer {
  challenge: string;
  proof: GivenProof;
  agreementAccepted: boolean;
}

/** What a sign-in still needs: one of `factors`, or the answer to a RADIUS server, such as the next code. */
interface Question {
  challenge: string;
  prompt: string;
  factors?: Factor[];
}

type LoginEvent =
  | { type: 'retry' }
  | { type: 'agree' }
  | { type: 'chooseUserType'; userType: LoginChoices['userType'] }
  | { type: 'chooseMethod'; method: AuthenticationType }
  | { type: 'submit'; credentials?: Credentials }
  | { type: 'answer'; answer: string }
  | { type: 'usePasskey'; passkey?: Assertion }
  | { type: 'prove'; proof: GivenProof }
  | { type: 'startOver' };

function choicesIn({ context }: { context: LoginContext }): LoginChoices {
  return { userType: context.userType, method: context.method };
}

/** Where a site has an agreement, no sign-in call can be reached without accepting it. */
function agreementIn({ site }: LoginContext): { agreementAccepted: boolean } {
  return { agreementAccepted: site.show_login_agreement };
}

const failureIn = ({ event }: { event: ErrorActorEvent }): Failure => toFailure(event.error);

const ENTER = {
  target: '#login.signedIn',
  actions: [
    { type: 'chooseDestination', params: ({ event }: { event: DoneActorEvent<Session> }) => event.output },
    { type: 'remember', params: choicesIn },
  ],
} as const;

const KEEP_FAILURE = { type: 'keepFailure', params: failureIn } as const;
const KEEP_QUESTION = { type: 'keepQuestion', params: failureIn } as const;

const BACK_TO_FORM = { target: '#login.signIn.returningUser', actions: KEEP_FAILURE } as const;

const PUT_CHALLENGE = {
  guard: { type: 'isChallenge', params: failureIn },
  target: '#login.signIn.challenge.asking',
  actions: KEEP_QUESTION,
} as const;

export const loginMachine = setup({
  types: {
    input: {} as LoginInput,
    context: {} as LoginContext,
    events: {} as LoginEvent,
    tags: {} as 'busy',
  },
  actors: {
    load: call<Loaded>('load'),
    signIn: call<Session, SignInAttempt>('signIn'),
    answerChallenge: call<Session, ChallengeAnswer>('answerChallenge'),
    signInWithPasskey: call<Session, PasskeyAttempt>('signInWithPasskey'),
    showFactor: call<Session, FactorAnswer>('showFactor'),
  },
  actions: {
    chooseDestination: assign(({ context }, session: Session) => ({
      destination: destinationAfterSignIn(context, session),
    })),
    keepQuestion: assign((_, { challenge = '', message, factors }: Failure) => ({
      question: { challenge, prompt: message, factors },
    })),
    keepFailure: assign((_, failure: Failure) => ({ failure })),
    remember: (_step, _choices: LoginChoices) => undefined,
    leave: (_step, _target: { destination: string }) => undefined,
  },
  guards: {
    needsAgreement: ({ context }) => context.site.show_login_agreement,
    isReturning: ({ context }) => context.userType === 'returning',
    isSupported: ({ context }, { method }: { method: AuthenticationType }) =>
      context.site.supportedAuthentications[method],
    isChallenge: (_, { challenge }: Failure) => challenge !== undefined,
    asksForFactor: (_, { factors }: Failure) => factors !== undefined,
    hasLapsed: (_, { code }: Failure) => code === 401,
    isSignedInEnough: ({ context }, { session }: { session: Session | undefined }) =>
      session?.username !== undefined && !context.again,
  },
}).createMachine({
  id: 'login',
  context: ({ input: { remembered, ...input } }) => {
    const supported = input.site.supportedAuthentications;
    return {
      ...input,
      // Someone who was redirected here from another page is taken to be a returning user.
      userType: input.redirect ? 'returning' : (remembered.userType ?? 'new'),
      method:
        remembered.method && supported[remembered.method]
          ? remembered.method
          : defaultAuthentication(supported),
      agreement: '',
      question: undefined,
      failure: undefined,
      destination: DEFAULT_PAGE,
    };
  },
  initial: 'loading',
  states: {
    loading: {
      tags: 'busy',
      entry: assign(NO_FAILURE),
      invoke: {
        id: 'load',
        src: 'load',
        onDone: [
          {
            guard: { type: 'isSignedInEnough', params: ({ event }) => event.output },
            target: 'signedIn',
            actions: assign({
              destination: ({ context, event }) =>
                destinationWithoutSignIn(context, event.output.session, event.output.detour),
            }),
          },
          {
            guard: 'needsAgreement',
            target: 'agreement',
            actions: assign({ agreement: ({ event }) => event.output.agreement }),
          },
          { target: 'signIn' },
        ],
        onError: { target: 'unavailable', actions: assign(keepFailure) },
      },
    },
    // An agreement that cannot be shown cannot be skipped.
    unavailable: { on: { retry: 'loading' } },
    agreement: { on: { agree: 'signIn' } },
    signIn: {
      initial: 'choosing',
      states: {
        choosing: {
          entry: assign(NO_FAILURE),
          always: [{ guard: 'isReturning', target: 'returningUser' }, { target: 'newUser' }],
        },
        newUser: {},
        returningUser: {
          on: {
            chooseMethod: {
              guard: { type: 'isSupported', params: ({ event }) => event },
              target: 'choosing',
              actions: [
                assign({ method: ({ event }) => event.method }),
                { type: 'remember', params: choicesIn },
              ],
            },
            submit: 'checking',
            usePasskey: 'passkey',
          },
        },
        checking: {
          tags: 'busy',
          entry: assign(NO_FAILURE),
          on: { chooseUserType: undefined },
          invoke: {
            id: 'signIn',
            src: 'signIn',
            input: ({ context, event }) => {
              assertEvent(event, 'submit');
              return { method: context.method, credentials: event.credentials, ...agreementIn(context) };
            },
            onDone: ENTER,
            onError: [
              {
                guard: { type: 'asksForFactor', params: failureIn },
                target: 'secondFactor',
                actions: KEEP_QUESTION,
              },
              PUT_CHALLENGE,
              BACK_TO_FORM,
            ],
          },
        },
        passkey: {
          tags: 'busy',
          entry: assign(NO_FAILURE),
          on: { chooseUserType: undefined },
          invoke: {
            id: 'signInWithPasskey',
            src: 'signInWithPasskey',
            input: ({ context, event }) => {
              assertEvent(event, 'usePasskey');
              return { passkey: event.passkey, ...agreementIn(context) };
            },
            onDone: ENTER,
            onError: BACK_TO_FORM,
          },
        },
        secondFactor: {
          exit: assign({ question: undefined }),
          on: { chooseUserType: undefined },
          initial: 'asking',
          states: {
            asking: { on: { prove: 'checking', startOver: '#login.signIn.choosing' } },
            checking: {
              tags: 'busy',
              entry: assign(NO_FAILURE),
              invoke: {
                id: 'showFactor',
                src: 'showFactor',
                input: ({ context, event }) => {
                  assertEvent(event, 'prove');
                  return {
                    challenge: context.question?.challenge ?? '',
                    proof: event.proof,
                    ...agreementIn(context),
                  };
                },
                onDone: ENTER,
                onError: [
                  { guard: { type: 'hasLapsed', params: failureIn }, ...BACK_TO_FORM },
                  { target: 'asking', actions: KEEP_FAILURE },
                ],
              },
            },
          },
        },
        challenge: {
          exit: assign({ question: undefined }),
          on: { chooseUserType: undefined },
          initial: 'asking',
          states: {
            asking: { on: { answer: 'answering', startOver: '#login.signIn.returningUser' } },
            answering: {
              tags: 'busy',
              invoke: {
                id: 'answerChallenge',
                src: 'answerChallenge',
                input: ({ context, event }) => {
                  assertEvent(event, 'answer');
                  return {
                    challenge: context.question?.challenge ?? '',
                    answer: event.answer,
                    ...agreementIn(context),
                  };
                },
                onDone: ENTER,
                // A challenge takes one answer, so any other failure ends the attempt.
                onError: [PUT_CHALLENGE, BACK_TO_FORM],
              },
            },
          },
        },
      },
      on: {
        chooseUserType: {
          target: '.choosing',
          actions: [
            assign({ userType: ({ event }) => event.userType }),
            { type: 'remember', params: choicesIn },
          ],
        },
      },
    },
    signedIn: {
      type: 'final',
      entry: { type: 'leave', params: ({ context }) => ({ destination: context.destination }) },
    },
  },
});
