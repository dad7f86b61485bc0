import type { ReactElement } from 'react';
import { factorsApi } from '#client/factors.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { useSession } from '#shared/sign-in/session.ts';
import { SignInsPanel } from '#shared/sign-in/sign-ins-panel.tsx';
import { Notice } from '#ui/notice.tsx';
import { Page } from '#ui/page.tsx';
import { EnrolmentSteps } from './enrolment-steps.tsx';
import { PasskeysPanel } from './passkeys-panel.tsx';
import { SecondFactorPanel } from './second-factor-panel.tsx';
import { useEnrolment } from './use-enrolment.ts';

export function SecurityPage(): ReactElement {
  const query = factorsApi.useGetSecurityQuery({ username: useSession().username });
  const enrolment = useEnrolment();
  return (
    <EnrolmentSteps {...enrolment}>
      <Page title="Security" description="What opens your account, and where it is signed in.">
        <Loaded query={query}>
          {(security) => (
            <>
              {security.takes_passkeys ? (
                <PasskeysPanel
                  security={security}
                  onAdd={() => enrolment.send({ type: 'addPasskey', asSecondFactor: false })}
                />
              ) : (
                <Notice status="info">Only your smart card, with its PIN, signs in to this account.</Notice>
              )}
              {security.second_factor !== 'unavailable' && (
                <SecondFactorPanel security={security} {...enrolment} />
              )}
            </>
          )}
        </Loaded>
        <SignInsPanel />
      </Page>
    </EnrolmentSteps>
  );
}
