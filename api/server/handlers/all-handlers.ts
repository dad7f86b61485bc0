import type { apiMap } from '#map/api-map.ts';
import { accessTokensHandlers } from './access-tokens.ts';
import { accountAdministrationHandlers } from './account-administration.ts';
import { accountSearchHandlers } from './account-search.ts';
import { accountsHandlers } from './accounts.ts';
import { applicationsHandlers } from './applications.ts';
import { auditHandlers } from './audit.ts';
import { authenticationChangesHandlers } from './authentication-changes.ts';
import { bulkHandlers } from './bulk.ts';
import { groupsHandlers } from './groups.ts';
import type { Handlers } from './handler.ts';
import { heldMessagesHandlers } from './held-messages.ts';
import { mailingListsHandlers } from './mailing-lists.ts';
import { membershipsHandlers } from './memberships.ts';
import { ownRequestsHandlers } from './own-requests.ts';
import { requestsHandlers } from './requests.ts';
import { securIdHandlers } from './securid.ts';
import { selfServiceHandlers } from './self-service.ts';
import { sessionsHandlers } from './sessions.ts';
import { signInsHandlers } from './sign-ins.ts';
import { siteHandlers } from './site.ts';
import { subscriptionsHandlers } from './subscriptions.ts';
import { syncHandlers } from './sync.ts';
import { transferHandlers } from './transfer.ts';
import { verificationHandlers } from './verification.ts';

/** A map entry without a handler fails to compile here. */
export const handlers: Handlers<typeof apiMap> = {
  ...siteHandlers,
  ...sessionsHandlers,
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
  ...accessTokensHandlers,
  ...subscriptionsHandlers,
  ...syncHandlers,
  ...accountAdministrationHandlers,
  ...transferHandlers,
  ...groupsHandlers,
  ...membershipsHandlers,
  ...mailingListsHandlers,
  ...heldMessagesHandlers,
  ...accountSearchHandlers,
  ...accountsHandlers,
};
