import type { ReactElement } from 'react';
import { closingApi } from '#client/closing.ts';
import { REASON_LIMIT } from '#model/accounts/account-reasons.ts';
import { type Closing, type ClosingPreview, closingSchema } from '#model/accounts/closing.ts';
import { SITE_ROLE_LABELS } from '#model/accounts/permissions.ts';
import { counted } from '#model/counted.ts';
import { serviceLabel } from '#model/services/services.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { Form, FormFailure, SubmitButton } from '#ui/forms/form.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';

function Losses({ preview }: { preview: ClosingPreview }): ReactElement {
  const site = useSite();
  const { access_tokens, api_keys, open_requests } = preview;
  const losses = {
    'Site roles': preview.roles.map((role) => SITE_ROLE_LABELS[role]),
    Groups: preview.groups,
    Services: preview.services.map((service) => serviceLabel(service, site)),
    'Mailing lists': preview.lists,
    Credentials: [
      'Every way to sign in',
      ...(access_tokens > 0 ? [counted(access_tokens, 'access token')] : []),
      ...(api_keys > 0 ? [counted(api_keys, 'API key')] : []),
    ],
    'Credentials that you made for': preview.service_accounts,
    Requests: open_requests > 0 ? [counted(open_requests, 'open request')] : [],
  };
  return (
    <Panel
      title="What you lose"
      description="The site keeps your details and the account's history until a site admin erases them."
    >
      <Details>
        {Object.entries(losses)
          .filter(([, items]) => items.length > 0)
          .map(([label, items]) => (
            <Detail key={label} label={label} wide>
              {items.join(', ')}
            </Detail>
          ))}
      </Details>
    </Panel>
  );
}

function Confirmation(): ReactElement {
  const { username } = useSession();
  const { call } = useCalls();
  // The sign-in ends with the account, so the sign-in page follows, and says why.
  const { submit, ...submission } = useSubmit(async (closing: Closing) => {
    await call(closingApi.endpoints.closeOwnAccount, closing);
  });
  return (
    <Panel title="Confirm">
      <Form schema={closingSchema} onSubmit={submit} {...submission}>
        <TextAreaField name="reason" label="Reason" limit={REASON_LIMIT} hint="Only staff see it." optional />
        <TextField
          name="confirmation"
          label="Your Username"
          hint={`Type ${username} to confirm.`}
          autoComplete="off"
          {...VERBATIM}
        />
        <FormFailure />
        <SubmitButton colorPalette="red" alignSelf="start">
          Close My Account
        </SubmitButton>
      </Form>
    </Panel>
  );
}

export function CloseAccountPage(): ReactElement {
  const query = closingApi.usePreviewClosingQuery(undefined);
  return (
    <Page
      title="Close My Account"
      description="This takes effect at once and cannot be undone. Your username is never used again."
      back={{ to: '/profile', label: 'My Profile' }}
    >
      <Loaded query={query} fresh>
        {(preview) => (
          <>
            {preview.obstacles.map((obstacle) => (
              <Notice key={obstacle} status="warning">
                {obstacle}
              </Notice>
            ))}
            <Losses preview={preview} />
            {preview.obstacles.length === 0 && <Confirmation />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
