import type { RouteObject } from 'react-router';
import { TopOnlyLayout } from '#app/layout/top-only-layout.tsx';
import { CLOSING_PAGE } from '#model/accounts/closing.ts';
import { NOTICES_PAGE } from '#model/accounts/notices.ts';
import { RENEWAL_PAGE } from '#model/accounts/renewal.ts';
import { REQUEST_KIND_NAMES, REQUEST_KINDS, type RequestKind } from '#model/requests/request-kinds.ts';
import { SECOND_FACTOR_PAGE, SECURITY_PAGE } from '#model/sign-in/proofs.ts';
import { NotFound } from '#shared/reading/not-found.tsx';
import { groupRoutes } from './group-routes.tsx';
import { RequireMethod, RequirePermission, RequireQueue, RequireSession } from './guards.tsx';
import { lazyScreen } from './lazy-screen.ts';
import { listRoutes } from './list-routes.tsx';
import { Moved } from './moved.tsx';
import { overviewRoutes } from './overview-routes.tsx';
import { reviewRoutes } from './review-routes.tsx';
import { serviceAccountRoutes } from './service-account-routes.tsx';
import { serviceRoutes } from './service-routes.tsx';
import { signInRoutes } from './sign-in-routes.tsx';
import { webhookRoutes } from './webhook-routes.tsx';

const SideBarLayout = lazyScreen(() => import('#app/layout/side-bar-layout.tsx'), 'SideBarLayout');
const LogoutPage = lazyScreen(() => import('#features/login/logout-page.tsx'), 'LogoutPage');
const LoginHelpPage = lazyScreen(() => import('#features/login/login-help-page.tsx'), 'LoginHelpPage');
const NotAuthorizedPage = lazyScreen(
  () => import('#features/login/not-authorized-page.tsx'),
  'NotAuthorizedPage',
);
const SetUpPage = lazyScreen(() => import('#features/set-up/set-up-page.tsx'), 'SetUpPage');
const RequestAccountPage = lazyScreen(
  () => import('#features/request-account/request-account-page.tsx'),
  'RequestAccountPage',
);
const StatusCheckPage = lazyScreen(
  () => import('#features/status-check/status-check-page.tsx'),
  'StatusCheckPage',
);
const ConfirmEmailPage = lazyScreen(
  () => import('#features/confirm-email/confirm-email-page.tsx'),
  'ConfirmEmailPage',
);
const TokenResetPage = lazyScreen(
  () => import('#features/token-reset/token-reset-page.tsx'),
  'TokenResetPage',
);
const RegisterCertificatePage = lazyScreen(
  () => import('#features/register-certificate/register-certificate-page.tsx'),
  'RegisterCertificatePage',
);
const RegisterRsaClientPage = lazyScreen(
  () => import('#features/securid/register-rsa-client-page.tsx'),
  'RegisterRsaClientPage',
);
const SetNewPinPage = lazyScreen(() => import('#features/securid/set-new-pin-page.tsx'), 'SetNewPinPage');
const EnrolmentPage = lazyScreen(() => import('#features/securid/enrolment-page.tsx'), 'EnrolmentPage');
const ChangeAuthTypePage = lazyScreen(
  () => import('#features/change-auth-type/change-auth-type-page.tsx'),
  'ChangeAuthTypePage',
);
const ProfilePage = lazyScreen(() => import('#features/profile/profile-page.tsx'), 'ProfilePage');
const UpdateProfilePage = lazyScreen(
  () => import('#features/profile/update-profile-page.tsx'),
  'UpdateProfilePage',
);
const ChangeEmailPage = lazyScreen(
  () => import('#features/profile/change-email-page.tsx'),
  'ChangeEmailPage',
);
const CloseAccountPage = lazyScreen(
  () => import('#features/profile/close-account-page.tsx'),
  'CloseAccountPage',
);
const TransferPage = lazyScreen(() => import('#features/transfer/transfer-page.tsx'), 'TransferPage');
const SubscriptionsPage = lazyScreen(
  () => import('#features/subscriptions/subscriptions-page.tsx'),
  'SubscriptionsPage',
);
const ArtifactTokensPage = lazyScreen(
  () => import('#features/tokens/artifact-tokens-page.tsx'),
  'ArtifactTokensPage',
);
const ServiceTokensPage = lazyScreen(
  () => import('#features/tokens/service-tokens-page.tsx'),
  'ServiceTokensPage',
);
const MyRequestsPage = lazyScreen(
  () => import('#features/requests/own/my-requests-page.tsx'),
  'MyRequestsPage',
);
const MyRequestPage = lazyScreen(() => import('#features/requests/own/my-request-page.tsx'), 'MyRequestPage');
const SearchAccountsPage = lazyScreen(
  () => import('#features/account-administration/search-page.tsx'),
  'SearchAccountsPage',
);
const AccountPage = lazyScreen(
  () => import('#features/account-administration/account-page.tsx'),
  'AccountPage',
);
const AccessPage = lazyScreen(() => import('#features/access/access-page.tsx'), 'AccessPage');
const NoticesPage = lazyScreen(() => import('#features/notices/notices-page.tsx'), 'NoticesPage');
const AuditPage = lazyScreen(() => import('#features/audit/audit-page.tsx'), 'AuditPage');
const SyncStatusPage = lazyScreen(
  () => import('#features/sync-status/sync-status-page.tsx'),
  'SyncStatusPage',
);
const SecurityPage = lazyScreen(() => import('#features/security/security-page.tsx'), 'SecurityPage');
const RequiredFactorPage = lazyScreen(
  () => import('#features/security/required-factor-page.tsx'),
  'RequiredFactorPage',
);
const FactorResetPage = lazyScreen(
  () => import('#features/security/factor-reset-page.tsx'),
  'FactorResetPage',
);
const UnlockPage = lazyScreen(() => import('#features/unlock/unlock-page.tsx'), 'UnlockPage');
const RenewalPage = lazyScreen(() => import('#features/renewal/renewal-page.tsx'), 'RenewalPage');
const QueuePage = lazyScreen(() => import('#features/requests/queue/queue-page.tsx'), 'QueuePage');
const RequestPage = lazyScreen(() => import('#features/requests/detail/request-page.tsx'), 'RequestPage');
const DeniedRequestsPage = lazyScreen(
  () => import('#features/requests/queue/denied-requests-page.tsx'),
  'DeniedRequestsPage',
);

function requestRoutes(kind: RequestKind): RouteObject[] {
  const { queuePath } = REQUEST_KINDS[kind];
  return [
    {
      element: <RequireQueue kind={kind} screen="list" />,
      children: [{ path: queuePath, element: <QueuePage kind={kind} /> }],
    },
    {
      element: <RequireQueue kind={kind} screen="view" />,
      children: [{ path: `${queuePath}/:requestId`, element: <RequestPage kind={kind} /> }],
    },
  ];
}

const publicRoutes: RouteObject[] = [
  ...signInRoutes,
  { path: '/login-help.html', element: <LoginHelpPage /> },
  { path: '/logout', element: <LogoutPage /> },
  { path: '/setup', element: <SetUpPage /> },
  { path: '/request-account', element: <RequestAccountPage /> },
  { path: '/check-account-request-status', element: <StatusCheckPage /> },
  { path: '/request-unlock', element: <UnlockPage /> },
  { path: '/request-factor-reset', element: <FactorResetPage /> },
  { path: '/confirm', element: <ConfirmEmailPage /> },
  { path: '/reset-authentication-token', element: <TokenResetPage /> },
  { path: '/reset-website-token', element: <Moved to="/reset-authentication-token" /> },
  { path: '/register-cac', element: <Moved to="/register-certificate" /> },
  {
    element: <RequireMethod name="certificate" />,
    children: [{ path: '/register-certificate', element: <RegisterCertificatePage /> }],
  },
  {
    element: <RequireMethod name="securid" />,
    children: [
      { path: '/register-rsa-client', element: <RegisterRsaClientPage /> },
      { path: '/set-new-pin', element: <SetNewPinPage /> },
      { path: '/set-up-authenticator', element: <EnrolmentPage /> },
    ],
  },
  { path: '/not-authorized', element: <NotAuthorizedPage /> },
  { path: '*', element: <NotFound /> },
];

const accountRoutes: RouteObject[] = [
  { path: '/update-profile', element: <UpdateProfilePage /> },
  { path: CLOSING_PAGE, element: <CloseAccountPage /> },
  { path: '/subscriptions', element: <SubscriptionsPage /> },
  { path: '/tokens/artifactory', element: <ArtifactTokensPage /> },
  { path: '/tokens/services', element: <ServiceTokensPage /> },
  { path: SECURITY_PAGE, element: <SecurityPage /> },
  { path: NOTICES_PAGE, element: <NoticesPage /> },
  { path: '/my-access', element: <AccessPage /> },
  {
    element: <RequirePermission name="VIEW_AUDIT" />,
    children: [{ path: '/audit', element: <AuditPage /> }],
  },
  { path: '/my-requests', element: <MyRequestsPage /> },
  { path: '/my-requests/:requestId', element: <MyRequestPage /> },
  {
    element: <RequirePermission name="SEARCH_ACCOUNTS" />,
    children: [{ path: '/manage-accounts', element: <SearchAccountsPage /> }],
  },
  {
    element: <RequirePermission name="VIEW_ACCOUNT" />,
    children: [
      { path: '/manage-accounts/:username', element: <AccountPage /> },
      { path: '/manage-accounts/:username/access', element: <AccessPage /> },
    ],
  },
  {
    element: <RequirePermission name="IMPORT_RECORDS" />,
    children: [{ path: '/import-export', element: <TransferPage /> }],
  },
  {
    element: <RequirePermission name="CHANGE_EMAIL" />,
    children: [{ path: '/change-email', element: <ChangeEmailPage /> }],
  },
  {
    element: <RequirePermission name="SUBMIT_SURROGATE_REQUEST" />,
    children: [{ path: '/change-email/:username', element: <ChangeEmailPage /> }],
  },
];

const sessionRoutes: RouteObject[] = [
  { path: '/profile', element: <ProfilePage /> },
  ...groupRoutes,
  ...listRoutes,
  ...serviceRoutes,
  ...serviceAccountRoutes,
  ...webhookRoutes,
  ...reviewRoutes,
  ...overviewRoutes,
  ...accountRoutes,
  {
    element: <RequirePermission name="VIEW_SYNC_STATUS" />,
    children: [{ path: '/sync-status', element: <SyncStatusPage /> }],
  },
  ...REQUEST_KIND_NAMES.flatMap(requestRoutes),
  { path: '/change-auth-type', element: <ChangeAuthTypePage /> },
  {
    element: <RequirePermission name="LIST_ACCOUNT_REQUESTS" />,
    children: [
      { path: '/list-denied-account-requests', element: <DeniedRequestsPage /> },
      { path: '/manage-accounts/denied', element: <DeniedRequestsPage /> },
    ],
  },
];

export const routes: RouteObject[] = [
  { element: <TopOnlyLayout />, children: publicRoutes },
  {
    element: <RequireSession />,
    children: [
      { element: <SideBarLayout />, children: sessionRoutes },
      {
        element: <TopOnlyLayout />,
        children: [
          { path: RENEWAL_PAGE, element: <RenewalPage /> },
          { path: SECOND_FACTOR_PAGE, element: <RequiredFactorPage /> },
        ],
      },
    ],
  },
];
