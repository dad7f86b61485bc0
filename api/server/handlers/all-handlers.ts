import type { apiMap } from '#map/api-map.ts';
import { accountAdministrationHandlers } from './accounts/account-administration.ts';
import { accountListHandlers } from './accounts/account-list.ts';
import { accountSearchHandlers } from './accounts/account-search.ts';
import { accountsHandlers } from './accounts/accounts.ts';
import { applicationsHandlers } from './accounts/applications.ts';
import { closingHandlers } from './accounts/closing.ts';
import { erasureHandlers } from './accounts/erasure.ts';
import { noticesHandlers } from './accounts/notices.ts';
import { revocationHandlers } from './accounts/revocation.ts';
import { selfServiceHandlers } from './accounts/self-service.ts';
import { serviceAccountsHandlers } from './accounts/service-accounts.ts';
import { auditHandlers } from './audit/audit.ts';
import { bulkHandlers } from './bulk.ts';
import { archivingHandlers } from './groups/archiving.ts';
import { groupsHandlers } from './groups/groups.ts';
import { invitationsHandlers } from './groups/invitations.ts';
import { memberExportHandlers } from './groups/member-export.ts';
import { membershipsHandlers } from './groups/memberships.ts';
import { standInsHandlers } from './groups/stand-ins.ts';
import type { Handlers } from './handler.ts';
import { heldMessagesHandlers } from './lists/held-messages.ts';
import { mailingListsHandlers } from './lists/mailing-lists.ts';
import { checklistHandlers } from './overview/checklist.ts';
import { overviewHandlers } from './overview/overview.ts';
import { ownRequestsHandlers } from './requests/own-requests.ts';
import { requestsHandlers } from './requests/requests.ts';
import { reviewsHandlers } from './reviews/reviews.ts';
import { accessTokensHandlers } from './services/access-tokens.ts';
import { ownServicesHandlers } from './services/own-services.ts';
import { servicesHandlers } from './services/services.ts';
import { subscriptionsHandlers } from './services/subscriptions.ts';
import { syncHandlers } from './services/sync.ts';
import { webhooksHandlers } from './services/webhooks.ts';
import { setUpHandlers } from './set-up.ts';
import { apiKeysHandlers } from './sign-in/api-keys.ts';
import { authenticationChangesHandlers } from './sign-in/authentication-changes.ts';
import { factorsHandlers } from './sign-in/factors.ts';
import { proofsHandlers } from './sign-in/proofs.ts';
import { securIdHandlers } from './sign-in/securid.ts';
import { sessionsHandlers } from './sign-in/sessions.ts';
import { signInsHandlers } from './sign-in/sign-ins.ts';
import { verificationHandlers } from './sign-in/verification.ts';
import { siteHandlers } from './site.ts';
import { transferHandlers } from './transfer.ts';

/** A map entry without a handler fails to compile here. */
export const handlers: Handlers<typeof apiMap> = {
  ...siteHandlers,
  ...setUpHandlers,
  ...sessionsHandlers,
  ...proofsHandlers,
  ...factorsHandlers,
  ...verificationHandlers,
  ...applicationsHandlers,
  ...authenticationChangesHandlers,
  ...securIdHandlers,
  ...requestsHandlers,
  ...ownRequestsHandlers,
  ...bulkHandlers,
  ...auditHandlers,
  ...signInsHandlers,
  ...selfServiceHandlers,
  ...invitationsHandlers,
  ...closingHandlers,
  ...accessTokensHandlers,
  ...subscriptionsHandlers,
  ...servicesHandlers,
  ...ownServicesHandlers,
  ...syncHandlers,
  ...webhooksHandlers,
  ...reviewsHandlers,
  ...accountAdministrationHandlers,
  ...erasureHandlers,
  ...revocationHandlers,
  ...serviceAccountsHandlers,
  ...apiKeysHandlers,
  ...transferHandlers,
  ...groupsHandlers,
  ...archivingHandlers,
  ...membershipsHandlers,
  ...standInsHandlers,
  ...noticesHandlers,
  ...mailingListsHandlers,
  ...heldMessagesHandlers,
  ...accountListHandlers,
  ...memberExportHandlers,
  ...overviewHandlers,
  ...checklistHandlers,
  ...accountSearchHandlers,
  ...accountsHandlers,
};
