import { type ReactElement, useEffect, useState } from 'react';
import { useDispatch } from 'react-redux';
import { Navigate, useNavigate, useSearchParams } from 'react-router';
import * as v from 'valibot';
import { selfServiceApi } from '#client/self-service.ts';
import { sessionsApi } from '#client/sessions.ts';
import { isYearly, nextPeriod } from '#model/accounts/renewal-period.ts';
import { RENEWAL_REASON } from '#model/accounts/renewal.ts';
import { DEFAULT_PAGE, safeRedirect, signOnReturn } from '#model/sign-in/redirect.ts';
import { ticked } from '#model/text-rules.ts';
import { feedbackSlice } from '#shared/feedback.ts';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import { goOnTo, rememberDeepLink, rememberedDeepLink } from '#shared/sign-in/deep-link.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { CheckboxField } from '#ui/forms/checkbox.tsx';
import { Form, FormFailure, SubmitButton } from '#ui/forms/form.tsx';
import { ButtonLink, TextLink } from '#ui/links.tsx';
import { Loading } from '#ui/loading.tsx';
import { Notice } from '#ui/notice.tsx';
import { SheetPage } from '#ui/panel.tsx';

const schema = v.object({ certified: ticked('Please certify that you have read the requirements.') });

function Leave({ to }: { to: string }): ReactElement {
  useEffect(() => window.location.assign(to), [to]);
  return <Loading />;
}

export function RenewalPage(): ReactElement {
  const { username, can } = useSession();
  const site = useSite();
  const material = site.account_renewal_wiki_url;
  const { call, read } = useCalls();
  const dispatch = useDispatch();
  const navigate = useNavigate();
  const [parameters] = useSearchParams();
  const signOn = signOnReturn(parameters.get('redirect'), window.location.origin, site);
  // Read once, on arrival. Renewing changes these permissions just before the screen closes, which would make it
  // flicker.
  const [{ isNear, isDue }] = useState({ isNear: can('renewal-near'), isDue: can('allow-renewal') });
  const { submit, ...submission } = useSubmit(async () => {
    await call(selfServiceApi.endpoints.renewAccount, { username, reason: RENEWAL_REASON });
    // Without a fresh session, the route guard would send the person straight back here.
    await read(sessionsApi.endpoints.getSession, undefined);
    if (signOn) return;
    const wanted = isDue ? safeRedirect(rememberedDeepLink(), window.location.origin, site) : undefined;
    rememberDeepLink(null);
    dispatch(
      feedbackSlice.actions.handedOver({
        message: `Your account has been renewed for ${nextPeriod(site)}.`,
        status: 'success',
      }),
    );
    goOnTo(wanted ?? DEFAULT_PAGE, navigate);
  });

  if (signOn && !can('allow-renewal')) return <Leave to={signOn} />;
  if (!isNear) return <Navigate to={DEFAULT_PAGE} replace />;
  return (
    <SheetPage
      title="Renew Your Account"
      description={`${isYearly(site) ? 'Once a year' : `Every ${site.renewal_days} days`}, everyone certifies that they have read their roles and responsibilities.`}
    >
      {isDue && (
        <Notice status="warning">
          Your renewal is due. Until you renew, you cannot use the portal or your access tokens.
        </Notice>
      )}
      {material && (
        <TextLink to={material} newTab standalone textStyle="sm">
          Read the roles and responsibilities
        </TextLink>
      )}
      <Form schema={schema} onSubmit={submit} {...submission}>
        <CheckboxField name="certified" label="I certify that I have read the roles and responsibilities." />
        <FormFailure />
        <SubmitButton>Renew Account</SubmitButton>
        {!isDue && (
          <ButtonLink to={DEFAULT_PAGE} variant="ghost">
            Not now
          </ButtonLink>
        )}
      </Form>
    </SheetPage>
  );
}
