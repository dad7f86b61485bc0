import type { ReactElement } from 'react';
import { selfServiceApi } from '#client/self-service.ts';
import type { Account } from '#model/accounts/account.ts';
import { fullName } from '#model/accounts/person-fields.ts';
import { type Profile, profileSchema } from '#model/accounts/profile.ts';
import { ContactFields } from '#shared/accounts/contact-fields.tsx';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { Detail, Details } from '#ui/data/details.tsx';
import { FormActions } from '#ui/forms/form-actions.tsx';
import { Form } from '#ui/forms/form.tsx';
import { type Expected, useExpected } from '#ui/forms/use-expected.ts';
import { TextLink } from '#ui/links.tsx';
import { Page } from '#ui/page.tsx';
import { Panel } from '#ui/panel.tsx';
import { OwnAccount } from './own-account.tsx';
import { PendingNote } from './pending-note.tsx';

function Identity({ account }: { account: Account }): ReactElement {
  const { can } = useSession();
  const emailLink = can('allow-profilechange') ? (
    <TextLink to="/change-email">[change email]</TextLink>
  ) : (
    <PendingNote>[Request is pending]</PendingNote>
  );
  return (
    <Panel title="Account" description="The help desk can correct your name. A username never changes.">
      <Details>
        <Detail label="Name">{fullName(account)}</Detail>
        <Detail label="Username">{account.username}</Detail>
        <Detail label="Email">
          {account.email} {can('CHANGE_EMAIL') && emailLink}
        </Detail>
      </Details>
    </Panel>
  );
}

function ProfileForm({ account }: { account: Account }): ReactElement {
  const { call } = useCalls();
  const go = useGoWithFeedback();
  const { phone, address, company, project, supervisor, reason } = account;
  const expectedAfter = useExpected({ phone, address, company, project, supervisor, reason });
  const { submit, ...submission } = useSubmit(async (edit: Profile & Expected) => {
    await call(selfServiceApi.endpoints.updateProfile, { ...edit, username: account.username });
    go('/profile', 'Profile updated successfully.');
  });
  return (
    <Form
      schema={profileSchema(useSite())}
      initialValues={account}
      onSubmit={(profile) => submit({ ...profile, expected: expectedAfter(submission.failure) })}
      {...submission}
    >
      <Identity account={account} />
      <ContactFields />
      <FormActions submit="Save Profile" cancelTo="/profile" />
    </Form>
  );
}

export function UpdateProfilePage(): ReactElement {
  return (
    <Page narrow title="Update Profile" back={{ to: '/profile', label: 'My Profile' }}>
      <OwnAccount fresh>{(account) => <ProfileForm account={account} />}</OwnAccount>
    </Page>
  );
}
