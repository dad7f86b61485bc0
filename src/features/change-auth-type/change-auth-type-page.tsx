import { Stack } from '@chakra-ui/react';
import { type ReactElement, useState } from 'react';
import { Navigate } from 'react-router';
import { accountsApi } from '#client/accounts.ts';
import { changeTargets } from '#model/sign-in/authentication-change.ts';
import { AUTHENTICATION_LABELS, type AuthenticationType } from '#model/sign-in/authentication.ts';
import { DEFAULT_PAGE } from '#model/sign-in/redirect.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { RadioChoices } from '#ui/forms/radio-choices.tsx';
import { TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { TARGET_FORMS } from './target-forms.tsx';

function ChangeFrom({ current }: { current: AuthenticationType }): ReactElement {
  const targets = changeTargets(useSite().supportedAuthentications, current);
  const [target, setTarget] = useState(targets[0]);
  if (!target) return <Navigate to={DEFAULT_PAGE} replace />;
  const TargetForm = TARGET_FORMS[target];
  return (
    <Panel title="New method" description={`You now sign in with: ${AUTHENTICATION_LABELS[current]}.`}>
      <Stack gap="5">
        <RadioChoices
          label="Change to"
          choices={targets.map((value) => ({ value, label: AUTHENTICATION_LABELS[value] }))}
          value={target}
          onChange={setTarget}
        />
        {current === 'certificate' && (
          <Notice status="warning">
            Without a certificate, you leave every group that requires DoD PKI authentication.
          </Notice>
        )}
        <TargetForm />
      </Stack>
    </Panel>
  );
}

export function ChangeAuthTypePage(): ReactElement {
  const { username, can } = useSession();
  const query = accountsApi.useGetAccountQuery({ username });
  return (
    <Page
      narrow
      title="Change Authentication Method"
      description="Your present method works until staff approve the change. You are then signed out, and a mail tells you what to do next."
      back={{ to: '/profile', label: 'My Profile' }}
    >
      {can('allow-authchange') ? (
        <Loaded query={query}>{(account) => <ChangeFrom current={account.authenticationType} />}</Loaded>
      ) : (
        <Notice status="info">
          Your earlier request is still pending. You will get a mail when it has been decided, and can cancel
          it under <TextLink to="/my-requests">My Requests</TextLink>.
        </Notice>
      )}
    </Page>
  );
}
