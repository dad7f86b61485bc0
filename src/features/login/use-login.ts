import { useDispatch } from 'react-redux';
import { useNavigate } from 'react-router';
import { fromPromise } from 'xstate';
import { api } from '#client/api.ts';
import { sessionsApi } from '#client/sessions.ts';
import { siteApi } from '#client/site.ts';
import { type LoginChoices, loginMachine, type SignInAttempt } from '#machines/login.ts';
import type { Session } from '#model/accounts/permissions.ts';
import { RENEWAL_PAGE } from '#model/accounts/renewal.ts';
import { PAGE_IDS } from '#model/first-screen.ts';
import { AUTHENTICATION_TYPES, type AuthenticationType } from '#model/sign-in/authentication.ts';
import { SECOND_FACTOR_PAGE } from '#model/sign-in/proofs.ts';
import { type BotChallenge, useBotChallenge } from '#shared/bot-challenge/use-bot-challenge.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { goOnTo, rememberDeepLink } from '#shared/sign-in/deep-link.ts';
import { useSite } from '#shared/site/site.ts';
import { readPreference, writePreference } from '#shared/storage/preferences.ts';
import { type RunningFlow, useFlow } from '#shared/use-flow.ts';
import { useLoginParameters } from './use-login-parameters.ts';

export interface Login extends RunningFlow<typeof loginMachine> {
  challenge: BotChallenge;
}

type SignInCall = (attempt: SignInAttempt) => Promise<unknown>;

function rememberedChoices(): Partial<LoginChoices> {
  return {
    userType: (['new', 'returning'] as const).find((type) => type === readPreference('login-user-type')),
    method: AUTHENTICATION_TYPES.find((type) => type === readPreference('login-method')),
  };
}

/** Whether the server said so as it sent the page. That holds only at first, so it is true only once. */
function cameSignedOut(): boolean {
  const mark = document.getElementById(PAGE_IDS.signedOut);
  mark?.remove();
  return mark !== null;
}

/** Runs the login machine against the real API, storage and router. */
export function useLogin(): Login {
  const site = useSite();
  const parameters = useLoginParameters();
  const redirect = parameters.get('redirect');
  const navigate = useNavigate();
  const dispatch = useDispatch();
  const { call, read } = useCalls();
  const challenge = useBotChallenge();
  const { answerSecurIdChallenge, getSession, signInWithCertificate, signInWithSecurId, signInWithToken } =
    sessionsApi.endpoints;

  const sendCredentials =
    (endpoint: typeof signInWithToken): SignInCall =>
    ({ credentials = { id: '', token: '' }, agreementAccepted }) =>
      challenge.spend((botChallengeResponse) =>
        call(endpoint, { ...credentials, agreementAccepted, botChallengeResponse }),
      );

  const signInCalls: Record<AuthenticationType, SignInCall> = {
    token: sendCredentials(signInWithToken),
    certificate: ({ agreementAccepted }) => call(signInWithCertificate, { agreementAccepted }),
    securid: sendCredentials(signInWithSecurId),
  };

  const detourFor = async (username: string | undefined): Promise<string | undefined> => {
    if (!username || !redirect) return undefined;
    const { subscriptionDetour } = await import('./subscription-detour.ts');
    return subscriptionDetour(username, parameters, site, read);
  };

  const readNewSession = (): Promise<Session> => {
    dispatch(api.util.resetApiState());
    return read(getSession, undefined);
  };

  const machine = loginMachine.provide({
    actors: {
      load: fromPromise(async () => {
        rememberDeepLink(redirect);
        const [session, agreement] = await Promise.all([
          // If the session cannot be read, the sign-in form is shown anyway.
          cameSignedOut() ? undefined : read(getSession, undefined).catch(() => undefined),
          site.show_login_agreement
            ? read(siteApi.endpoints.getAssetText, site.login_agreement_filename)
            : '',
        ]);
        const detour = await (session?.permissions.includes('second-factor-due')
          ? undefined
          : detourFor(session?.username));
        return { session, agreement, ...(detour && { detour }) };
      }),
      signIn: fromPromise(({ input }) => signInCalls[input.method](input).then(readNewSession)),
      answerChallenge: fromPromise(({ input }) => call(answerSecurIdChallenge, input).then(readNewSession)),
      signInWithPasskey: fromPromise(async ({ input }) =>
        (await import('./factor-calls.ts')).sendPasskey(call, input).then(readNewSession),
      ),
      showFactor: fromPromise(async ({ input }) =>
        (await import('./factor-calls.ts')).sendFactor(call, input).then(readNewSession),
      ),
    },
    actions: {
      remember: (_, { userType, method }) => {
        writePreference('login-user-type', userType);
        writePreference('login-method', method);
      },
      leave: (_, { destination }) => {
        rememberDeepLink([RENEWAL_PAGE, SECOND_FACTOR_PAGE].includes(destination) ? redirect : null);
        goOnTo(destination, navigate);
      },
    },
  });
  // `adminLoginPath` shows the token form even on a site without tokens. The server decides who may use it.
  const wantsToken = parameters.get('method') === 'token';
  const withToken = { ...site, supportedAuthentications: { ...site.supportedAuthentications, token: true } };
  const [state, send] = useFlow(machine, {
    input: {
      site: wantsToken ? withToken : site,
      redirect,
      origin: window.location.origin,
      again: parameters.get('again') === '1',
      remembered: wantsToken ? { userType: 'returning', method: 'token' } : rememberedChoices(),
    },
  });
  return { state, send, challenge };
}
