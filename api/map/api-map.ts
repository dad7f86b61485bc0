import { accessTokensMap } from './access-tokens.ts';
import { accountAdministrationMap } from './account-administration.ts';
import { accountListMap } from './account-list.ts';
import { accountSearchMap } from './account-search.ts';
import { accountsMap } from './accounts.ts';
import { apiKeysMap } from './api-keys.ts';
import { applicationsMap } from './applications.ts';
import { archivingMap } from './archiving.ts';
import { auditMap } from './audit.ts';
import { authenticationChangesMap } from './authentication-changes.ts';
import { bulkMap } from './bulk.ts';
import { checklistMap } from './checklist.ts';
import { closingMap } from './closing.ts';
import { erasureMap } from './erasure.ts';
import { factorsMap } from './factors.ts';
import { groupsMap } from './groups.ts';
import { heldMessagesMap } from './held-messages.ts';
import { invitationsMap } from './invitations.ts';
import { mailingListsMap } from './mailing-lists.ts';
import { memberExportMap } from './member-export.ts';
import { membershipsMap } from './memberships.ts';
import { noticesMap } from './notices.ts';
import { overviewMap } from './overview.ts';
import { ownRequestsMap } from './own-requests.ts';
import { ownServicesMap } from './own-services.ts';
import { proofsMap } from './proofs.ts';
import { requestsMap } from './requests.ts';
import { reviewsMap } from './reviews.ts';
import { revocationMap } from './revocation.ts';
import { securIdMap } from './securid.ts';
import { selfServiceMap } from './self-service.ts';
import { serviceAccountsMap } from './service-accounts.ts';
import { servicesMap } from './services.ts';
import { sessionsMap } from './sessions.ts';
import { setUpMap } from './set-up.ts';
import { signInsMap } from './sign-ins.ts';
import { siteMap } from './site.ts';
import { standInsMap } from './stand-ins.ts';
import { subscriptionsMap } from './subscriptions.ts';
import { syncMap } from './sync.ts';
import { transferMap } from './transfer.ts';
import { verificationMap } from './verification.ts';
import { webhooksMap } from './webhooks.ts';

/** Every call. The client imports single areas instead, so that each stays in its screens' chunk. */
export const apiMap = {
  ...siteMap,
  ...setUpMap,
  ...sessionsMap,
  ...proofsMap,
  ...factorsMap,
  ...verificationMap,
  ...applicationsMap,
  ...authenticationChangesMap,
  ...securIdMap,
  ...requestsMap,
  ...ownRequestsMap,
  ...bulkMap,
  ...auditMap,
  ...signInsMap,
  ...selfServiceMap,
  ...invitationsMap,
  ...closingMap,
  ...accessTokensMap,
  ...subscriptionsMap,
  ...servicesMap,
  ...ownServicesMap,
  ...syncMap,
  ...webhooksMap,
  ...reviewsMap,
  ...accountAdministrationMap,
  ...erasureMap,
  ...revocationMap,
  ...serviceAccountsMap,
  ...apiKeysMap,
  ...transferMap,
  ...groupsMap,
  ...archivingMap,
  ...membershipsMap,
  ...standInsMap,
  ...noticesMap,
  ...mailingListsMap,
  ...heldMessagesMap,
  ...accountListMap,
  ...memberExportMap,
  ...overviewMap,
  ...checklistMap,
  ...accountSearchMap,
  ...accountsMap,
};

export type EndpointName = keyof typeof apiMap;
