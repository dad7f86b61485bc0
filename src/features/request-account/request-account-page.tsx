import { Flex, Stack } from '@chakra-ui/react';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { useLocation } from 'react-router';
import { fromPromise } from 'xstate';
import { applicationsApi } from '#client/applications.ts';
import { invitationsApi } from '#client/invitations.ts';
import { requestAccountMachine } from '#machines/request-account.ts';
import { accountApplicationSchema } from '#model/accounts/account-application.ts';
import type { InvitationOffer } from '#model/groups/invitations.ts';
import { type AuthenticationType, methodsInOrder } from '#model/sign-in/authentication.ts';
import { secretFromFragment } from '#model/sign-in/codes.ts';
import { ContactFields } from '#shared/accounts/contact-fields.tsx';
import { EmailField, NameFields, UsernameField } from '#shared/accounts/identity-fields.tsx';
import { BotChallengeField } from '#shared/bot-challenge/bot-challenge-field.tsx';
import { useBotChallenge } from '#shared/bot-challenge/use-bot-challenge.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useLoginPath } from '#shared/sign-in/deep-link.ts';
import { FlowEnd } from '#shared/sign-in/flow-end.tsx';
import { useSite } from '#shared/site/site.ts';
import { useFlow } from '#shared/use-flow.ts';
import { FieldGrid } from '#ui/forms/field-grid.tsx';
import { TextField } from '#ui/forms/fields.tsx';
import { Form, FormFailure, SubmitButton } from '#ui/forms/form.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { Step } from '#ui/step.tsx';
import { forgetApplicationDraft, KeepApplicationDraft, readApplicationDraft } from './application-draft.ts';
import { InvitationAccepted, InvitationNotice, InvitationViews } from './invitation-views.tsx';
import { MethodPanel } from './method-panel.tsx';
import { keepUsedInvitation, readUsedInvitation, type UsedInvitation } from './used-invitation.ts';

const { applyForAccount, applyWithCertificate } = applicationsApi.endpoints;
const { readInvitation, acceptInvitation } = invitationsApi.endpoints;

const APPLY_ENDPOINTS = {
  token: applyForAccount,
  certificate: applyWithCertificate,
  securid: applyForAccount,
} satisfies Record<AuthenticationType, unknown>;

function Submitted({ offer }: { offer: UsedInvitation | undefined }): ReactElement {
  useEffect(forgetApplicationDraft, []);
  return (
    <FlowEnd title="Submission Success" titlePunctuation=":">
      New Account Request successfully submitted. You will be contacted when your account is activated.
      <Notice status="info" mt="4" textAlign="start">
        {offer
          ? `Your address is confirmed. You join ${offer.group_name} once staff approve the request.`
          : 'Next, check your inbox for a link that confirms your email address. If the address already has an account or an open request, nothing new was filed, and the mail says so instead.'}
      </Notice>
    </FlowEnd>
  );
}

function Application({ secret }: { secret: string }): ReactElement {
  const site = useSite();
  const schema = useMemo(() => accountApplicationSchema(site), [site]);
  const { call } = useCalls();
  const challenge = useBotChallenge();
  const machine = requestAccountMachine.provide({
    actors: {
      readInvitation: fromPromise((): Promise<InvitationOffer> => call(readInvitation, { secret })),
      acceptInvitation: fromPromise((): Promise<unknown> => call(acceptInvitation, { secret })),
      apply: fromPromise(({ input }) => {
        const endpoint = APPLY_ENDPOINTS[input.authenticationType];
        return challenge.spend<unknown>((botChallengeResponse) =>
          call(endpoint, { ...input, invitation: secret, botChallengeResponse }),
        );
      }),
    },
  });
  const [draft] = useState(readApplicationDraft);
  const drafted = methodsInOrder(site.supportedAuthentications).find(
    (method) => method === draft.authenticationType,
  );
  const [state, send] = useFlow(machine, { input: { site, method: drafted, isInvited: secret !== '' } });
  const { offer } = state.context;
  const loginPath = useLoginPath();
  useEffect(() => {
    if (offer && state.status === 'done') keepUsedInvitation(offer);
  }, [offer, state.status]);

  if (state.matches('success'))
    return (
      <Step name="success">
        <Submitted offer={offer} />
      </Step>
    );
  if (!state.matches('form'))
    return (
      <Step name={state.status === 'done' ? 'outcome' : 'invitation'}>
        <InvitationViews state={state} send={send} />
      </Step>
    );
  return (
    <Step name="form">
      <Page
        title="Request an Account"
        description="Staff review each request. You will hear back at the email address that you give."
        back={{ to: loginPath, label: 'Sign-in' }}
      >
        {offer && <InvitationNotice offer={offer} />}
        <Form
          schema={schema}
          initialValues={{
            emailConfirm: '',
            platform: 'windows',
            ...draft,
            ...(offer && { email: offer.email, emailConfirm: offer.email }),
            authenticationType: state.context.method,
          }}
          busy={state.hasTag('busy')}
          failure={state.context.failure}
          onSubmit={(application) => send({ type: 'submit', application })}
        >
          <Panel title="About you">
            <FieldGrid>
              <NameFields />
              {offer ? (
                <TextField name="email" label="Email" hint="The invitation confirms this address." readOnly />
              ) : (
                <>
                  <EmailField hint="Use your work address." />
                  <EmailField name="emailConfirm" label="Confirm Email" />
                </>
              )}
              <UsernameField />
            </FieldGrid>
          </Panel>
          <ContactFields />
          {!site.is_hardened && <KeepApplicationDraft />}
          <MethodPanel state={state} onChoose={(method) => send({ type: 'chooseMethod', method })} />
          <Stack gap="4">
            <FormFailure />
            <Flex gap="4" align="center" justify="space-between" wrap="wrap">
              <BotChallengeField challenge={challenge} />
              <SubmitButton ms="auto" w={{ base: 'full', sm: 'auto' }}>
                Submit Request
              </SubmitButton>
            </Flex>
          </Stack>
        </Form>
      </Page>
    </Step>
  );
}

function ApplicationUnlessUsed({ secret }: { secret: string }): ReactElement {
  const [used] = useState(readUsedInvitation);
  if (!used) return <Application secret={secret} />;
  return used.existing ? <InvitationAccepted {...used} /> : <Submitted offer={used} />;
}

export function RequestAccountPage(): ReactElement {
  const secret = secretFromFragment(useLocation().hash);
  // Another link in the same tab changes only the fragment, and must start the flow again.
  return <ApplicationUnlessUsed key={secret} secret={secret} />;
}
