import { Stack } from '@chakra-ui/react';
import { type ReactElement, useEffect, useState } from 'react';
import { useNavigate } from 'react-router';
import { factorsApi } from '#client/factors.ts';
import { SECOND_FACTOR_PAGE } from '#model/sign-in/proofs.ts';
import { DEFAULT_PAGE, safeRedirect } from '#model/sign-in/redirect.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { goOnTo, rememberDeepLink, rememberedDeepLink } from '#shared/sign-in/deep-link.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { Loading } from '#ui/loading.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { SheetPage } from '#ui/panel.tsx';
import { EnrolmentSteps } from './enrolment-steps.tsx';
import { FactorChoices } from './factor-choices.tsx';
import { type Enrolment, useEnrolment } from './use-enrolment.ts';

/** Leads on to where the person was going. */
function GoOn(): ReactElement {
  const site = useSite();
  const navigate = useNavigate();
  const [wanted] = useState(() => safeRedirect(rememberedDeepLink(), window.location.origin, site));
  useEffect(() => {
    rememberDeepLink(null);
    // Someone who had to sign in from this page was on their way to it.
    goOnTo(wanted && wanted !== SECOND_FACTOR_PAGE ? wanted : DEFAULT_PAGE, navigate);
  }, [wanted, navigate]);
  return <Loading />;
}

function Choices(enrolment: Enrolment): ReactElement {
  const query = factorsApi.useGetSecurityQuery({ username: useSession().username });
  return (
    <SheetPage
      title="Set Up a Second Factor"
      description="This site requires one for your account. It takes a minute, and is asked for after your token from then on."
    >
      <FailureNotice failure={enrolment.state.context.failure} />
      <Loaded query={query}>
        {({ passkeys }) => (
          <Stack gap="3">
            <FactorChoices {...enrolment} hasPasskey={passkeys.length > 0} />
          </Stack>
        )}
      </Loaded>
    </SheetPage>
  );
}

export function RequiredFactorPage(): ReactElement {
  const enrolment = useEnrolment();
  const isDone = !useSession().can('second-factor-due') && enrolment.state.matches({ overview: 'ready' });
  return <EnrolmentSteps {...enrolment}>{isDone ? <GoOn /> : <Choices {...enrolment} />}</EnrolmentSteps>;
}
